// Comes before a student's C++ function: describes any type to harness.c, as the compiler sees it.
// Containers are known by what they can do, so that no header is compiled which the student does not use.
// It is valid as C++11.
#include <iostream>
#include <new>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "types.h"

namespace gradewright {

typedef gradewright_type *Type;

// Of the overloads of `describe` that take a type, the one with the highest rank is used. The generated call
// adds the student's structs and enums at the top.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
typedef Rank<8> Top;
template <class T> struct Tag {};
template <bool Holds> using If = typename std::enable_if<Holds, Type>::type;

template <class T> struct Constructor {
    static void run(void *place) { ::new (place) T(); }
};
template <class T> void add_constructor(Type type, std::true_type) { type->construct = Constructor<T>::run; }
template <class T> void add_constructor(Type, std::false_type) {}

template <class T> Type type_of() {
    typedef typename std::remove_cv<typename std::remove_reference<T>::type>::type Bare;
    static Type type = nullptr;
    if (!type) {
        type = describe(Tag<Bare>(), Top());
        const bool has_constructor = std::is_class<Bare>::value && std::is_default_constructible<Bare>::value;
        gradewright::add_constructor<Bare>(type, std::integral_constant<bool, has_constructor>());
    }
    return type;
}

template <class T> Type type_at(T *) { return type_of<T>(); }

// What holds the argument for a parameter of this type.
template <class T> struct Holder { typedef T type; };
template <class T> struct Holder<T[]> { typedef T *type; };
template <class T> using Held = typename Holder<typename std::remove_reference<T>::type>::type;

template <class T> Type describe(Tag<T>, Rank<0>) { return gradewright_plain(GRADEWRIGHT_OTHER, sizeof(T)); }

template <class T> If<std::is_arithmetic<T>::value || std::is_enum<T>::value> describe(Tag<T>, Rank<1>) {
    int kind = std::is_unsigned<T>::value ? GRADEWRIGHT_UNSIGNED : GRADEWRIGHT_SIGNED;
    if (std::is_floating_point<T>::value) kind = GRADEWRIGHT_REAL;
    if (std::is_same<T, char>::value) kind = GRADEWRIGHT_CHAR;
    if (std::is_same<T, bool>::value) kind = GRADEWRIGHT_BOOL;
    return gradewright_plain(kind, sizeof(T));
}

template <class T> If<std::is_object<T>::value> describe(Tag<T *>, Rank<1>) {
    return gradewright_pointer(type_of<T>());
}

template <class T, std::size_t N> Type describe(Tag<T[N]>, Rank<1>) {
    return gradewright_array(sizeof(T[N]), type_of<T>());
}

template <class Library, class T> Type library() {
    Type type = gradewright_plain(GRADEWRIGHT_LIBRARY, sizeof(T));
    type->fill = Library::fill;
    type->write = Library::write;
    return type;
}

template <class T, class Item, char Kind> struct Container {
    static void fill(void *place, const gradewright_value *value) {
        Item *items = static_cast<Item *>(gradewright_make_items(type_of<Item>(), value));
        *static_cast<T *>(place) = T(items, items + gradewright_count(value));
    }
    static void write(const void *place) {
        const T &items = *static_cast<const T *>(place);
        gradewright_write_start(Kind, items.size());
        for (const typename T::value_type &item : items) write_item(item, Rank<Kind == 'm'>());
    }
    template <class Plain> static void write_item(const Plain &item, Rank<0>) {
        gradewright_write(&item, type_of<Plain>());
    }
    template <class Entry> static void write_item(const Entry &entry, Rank<1>) {
        write_item(entry.first, Rank<0>());
        write_item(entry.second, Rank<0>());
    }
};

template <class T, class = typename T::allocator_type, class = typename T::const_iterator>
Type describe(Tag<T>, Rank<2>) {
    return library<Container<T, typename T::value_type, 'l'>, T>();
}

template <class T, class Key = typename T::key_type> Type describe(Tag<T>, Rank<3>) {
    return library<Container<T, Key, 's'>, T>();
}

template <class T, class Mapped = typename T::mapped_type> Type describe(Tag<T>, Rank<4>) {
    return library<Container<T, std::pair<typename T::key_type, Mapped>, 'm'>, T>();
}

template <class T> struct Text {
    static void fill(void *place, const gradewright_value *value) {
        *static_cast<T *>(place) = T(gradewright_text(value), gradewright_count(value));
    }
    static void write(const void *place) {
        gradewright_write_text(static_cast<const T *>(place)->data(), static_cast<const T *>(place)->size());
    }
};

template <class T>
If<std::is_same<typename T::traits_type::char_type, char>::value> describe(Tag<T>, Rank<5>) {
    return library<Text<T>, T>();
}

template <class T> struct Optional {
    typedef typename T::value_type Item;
    static void fill(void *place, const gradewright_value *value) {
        T &optional = *static_cast<T *>(place);
        optional.reset();
        if (gradewright_is_nothing(value)) return;
        optional.emplace(*static_cast<Item *>(gradewright_make(type_of<Item>(), value)));
    }
    static void write(const void *place) {
        const T &optional = *static_cast<const T *>(place);
        if (optional) gradewright_write(&*optional, type_of<Item>());
        else gradewright_write_nothing();
    }
};

template <class T, class = decltype(std::declval<T>().has_value()), class = typename T::value_type>
Type describe(Tag<T>, Rank<5>) {
    return library<Optional<T>, T>();
}

// A pair or a tuple is a record of its first `N` items.
template <class T, std::size_t N> struct Tuple {
    static Type fields(T &sample) {
        using std::get;
        auto &last = get<N - 1>(sample);
        long offset = (const char *)&last - (const char *)&sample;
        return gradewright_field(Tuple<T, N - 1>::fields(sample), offset, gradewright::type_at(&last));
    }
};
template <class T> struct Tuple<T, 0> {
    static Type fields(T &) { return gradewright_plain(GRADEWRIGHT_RECORD, sizeof(T)); }
};

template <class T, std::size_t N = std::tuple_size<T>::value> Type describe(Tag<T>, Rank<6>) {
    return Tuple<T, N>::fields(*static_cast<T *>(gradewright_allocate(sizeof(T))));
}

// std::array lies in memory as C's does.
template <class T, std::size_t = std::tuple_size<T>::value, class Item = typename T::value_type>
Type describe(Tag<T>, Rank<7>) {
    return gradewright_array(sizeof(T), type_of<Item>());
}

template <class T> T &&moved(T &value) { return static_cast<T &&>(value); }

// A program may have untied cout from C's output.
inline void flush_output() { std::cout.flush(); }

// `call(), Returned{...}` writes what the call returns. If that is void, the comma is the ordinary one.
struct Returned {
    int like, is_answer;
};
template <class T> void operator,(T &&result, Returned returned) {
    gradewright_returned(&result, type_of<T>(), returned.like, returned.is_answer);
}

}  // namespace gradewright
