// Follows a student's C++ code: turns what the exercise's driver passes into what the function takes.

extern "C" void gradewright_mute();
extern "C" void gradewright_unmute();
extern "C" void gradewright_misshapen();

__attribute__((constructor(102))) static void gradewright_begin() { gradewright_mute(); }

namespace gradewright {

// Something with a name and a number, such as a peg.
struct Label {
    const char *name;
    int number;
};

// Stands for a parameter whose type the compiler deduces.
struct Deduced;

template <class T> struct is_letter : std::is_same<T, char> {};

inline void convert(const Label &from, std::string &to) { to = from.name; }
inline void convert(const Label &from, const char *&to) { to = from.name; }
inline void convert(const Label &from, char *&to) { to = &(*new std::string(from.name))[0]; }
inline void convert(const Label &from, char &to) { to = from.name[1] ? 'A' + from.number - 1 : from.name[0]; }
template <class To>
auto convert(const Label &from, To &to) -> decltype(void(to % 2)) { to = To(from.number); }
#if __cplusplus >= 201703L
inline void convert(const Label &from, std::string_view &to) { to = from.name; }
#endif

// A digit is not its character, so numbers and letters do not mix.
template <class From, class To>
typename std::enable_if<std::is_arithmetic<From>::value && std::is_arithmetic<To>::value &&
                        is_letter<From>::value == is_letter<To>::value>::type
convert(const From &from, To &to) {
    to = static_cast<To>(from);
}

template <class List> auto make_room(List &list, std::size_t size, int) -> decltype(list.resize(size)) {
    list.resize(size);
}
template <class Array> void make_room(Array &array, std::size_t size, long) {
    if (sizeof array / sizeof array[0] < size) gradewright_misshapen();
}

template <class From, class To>
auto convert(const From &from, To &to) -> decltype(void(from.size()), void(to[0]));

template <class From, class To>
void convert_item(const From &from, To &to) { gradewright::convert(from, to); }
inline void convert_item(int from, std::vector<bool>::reference to) { to = from; }

template <class From, class To>
auto convert(const From &from, To &to) -> decltype(void(from.size()), void(to[0])) {
    static_assert(!std::is_pointer<To>::value, "a pointer has no size");
    gradewright::make_room(to, from.size(), 0);
    for (std::size_t i = 0; i < from.size(); i++) gradewright::convert_item(from[i], to[i]);
}

// Copies the function's changes back, keeping the driver's shape.
template <class From, class To>
typename std::enable_if<std::is_arithmetic<To>::value>::type restore(const From &from, To &to, int) {
    to = static_cast<To>(from);
}
template <class From> void restore(const From &, Label &, int) {}
template <class From, class To> auto restore(const From &from, To &to, long) -> decltype(void(to.size())) {
    std::size_t i = 0;
    for (auto &&item : from)
        if (i < to.size()) gradewright::restore(item, to[i++], 0);
}

// An object of the parameter's class or a derived one, or an array or a pointer that it can point to.
template <class Wanted, class Given>
struct is_passed_as_it_is
    : std::integral_constant<bool, std::is_same<Wanted, typename std::remove_cv<Given>::type>::value ||
                                       std::is_convertible<Given *, const Wanted *>::value ||
                                       (std::is_pointer<Wanted>::value &&
                                        std::is_convertible<Given &, Wanted>::value)> {};

// Anything else is copied into the parameter's type, for the length of the call.
template <class Wanted, class Given, bool = is_passed_as_it_is<Wanted, Given>::value> struct Argument {
    Given &given;
    Wanted value{};
    explicit Argument(Given &given) : given(given) { gradewright::convert(given, value); }
    ~Argument() { gradewright::restore(value, given, 0); }
};
template <class Wanted, class Given> struct Argument<Wanted, Given, true> {
    Given &value;
    explicit Argument(Given &given) : value(given) {}
};
template <class Given> struct Argument<Deduced, Given, false> : Argument<Given, Given> {
    using Argument<Given, Given>::Argument;
};
template <> struct Argument<Deduced, Label, false> : Argument<char, Label> {
    using Argument<char, Label>::Argument;
};

template <class Wanted, class Given>
using ArgumentFor = Argument<typename std::remove_cv<typename std::remove_reference<Wanted>::type>::type,
                             typename std::remove_reference<Given>::type>;

// Output during a call is the student's, and counts only if the exercise says so.
struct Call {
    explicit Call(bool prints) {
        std::cout.flush();
        if (prints) gradewright_unmute();
        else gradewright_mute();
    }
    ~Call() {
        std::cout.flush();
        std::cout.copyfmt(std::ios(nullptr));
        gradewright_unmute();
    }
};

}  // namespace gradewright
