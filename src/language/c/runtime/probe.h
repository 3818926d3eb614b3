/* What the probes in a student's functions expand to. It includes nothing, so that it declares no name that
   the student's code could lean on or clash with. probe.c has the functions. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif
typedef int gradewright_number;
extern int gradewright_is_tracing;
void gradewright_begin_call(int site);
void gradewright_begin_return(int call);
int gradewright_end_event(void);
void gradewright_leave(int call);
void gradewright_leave_void(const int *call);
void gradewright_leave_unseen(const int *call);
void gradewright_show_bool(int, int value);
void gradewright_show_char(int, int value);
void gradewright_show_whole(int, long long value);
void gradewright_show_real(int, double value);
void gradewright_show_text(int, const char *value);
void gradewright_show_length(int, long long length);
void gradewright_show_pair(int, long long first, long long second);
void gradewright_show_other(int, ...);
#ifdef __cplusplus
}
#endif

#define GRADEWRIGHT_ENTER(site, shown) \
    gradewright_number gradewright_call = \
        gradewright_is_tracing ? (gradewright_begin_call(site), (void)shown, gradewright_end_event()) : 0
#define GRADEWRIGHT_LEAVE() if (gradewright_call) gradewright_leave(gradewright_call)
#define GRADEWRIGHT_LEAVE_WITH(value) \
    if (gradewright_call) \
        gradewright_begin_return(gradewright_call), GRADEWRIGHT_SHOW(value), gradewright_end_event()
/* Reports the return once the value of the `return` that follows has been worked out. */
#define GRADEWRIGHT_LEAVE_AFTER(gives_value) \
    gradewright_number gradewright_leaving __attribute__((cleanup(GRADEWRIGHT_LEAVER_##gives_value))) = \
        gradewright_call
#define GRADEWRIGHT_LEAVER_0 gradewright_leave_void
#define GRADEWRIGHT_LEAVER_1 gradewright_leave_unseen

#ifdef __cplusplus
/* Of the overloads that fit a value, the one with the highest rank is taken. */
template <int N> struct gradewright_rank : gradewright_rank<N - 1> {};
template <> struct gradewright_rank<0> {};

inline void gradewright_show(gradewright_rank<0>, const volatile void *) { gradewright_show_other(0); }
inline void gradewright_show(gradewright_rank<9>, const bool *value) { gradewright_show_bool(0, *value); }
inline void gradewright_show(gradewright_rank<9>, const char *value) { gradewright_show_char(0, *value); }
inline void gradewright_show(gradewright_rank<9>, const double *value) { gradewright_show_real(0, *value); }
inline void gradewright_show(gradewright_rank<9>, const char *const *text) { gradewright_show_text(0, *text); }
#define GRADEWRIGHT_OVERLOAD(rank, test, action) \
    template <class T> auto gradewright_show(gradewright_rank<rank>, const T *it) -> decltype(void(test)) { action; }
GRADEWRIGHT_OVERLOAD(8, gradewright_show_text(0, it->c_str()),
    it->size() < 32 ? gradewright_show_text(0, it->c_str()) : gradewright_show_length(0, it->size()))
GRADEWRIGHT_OVERLOAD(7, gradewright_show_length(0, it->max_size()), gradewright_show_length(0, it->size()))
GRADEWRIGHT_OVERLOAD(6, static_cast<T>(static_cast<long long>(*it)),
    gradewright_show_whole(0, static_cast<long long>(*it)))
#define GRADEWRIGHT_PAIR(rank, one, other) \
    GRADEWRIGHT_OVERLOAD(rank, gradewright_show_pair(0, it->one, it->other), \
        gradewright_show_pair(0, it->one, it->other))
GRADEWRIGHT_PAIR(5, first, second)
GRADEWRIGHT_PAIR(4, row, col)
GRADEWRIGHT_PAIR(3, r, c)
GRADEWRIGHT_PAIR(2, x, y)

template <class T> void gradewright_show_any(const T &value) {
    gradewright_show(gradewright_rank<9>(), __builtin_addressof(value));
}
#define GRADEWRIGHT_SHOW(value) gradewright_show_any(value)

template <class T> T &&gradewright_pass_on(int gradewright_call, T &&value) {
    GRADEWRIGHT_LEAVE_WITH(value);
    return static_cast<T &&>(value);
}
#define GRADEWRIGHT_PASS_ON(...) gradewright_pass_on(gradewright_call, (__VA_ARGS__))
#define GRADEWRIGHT_PASS_ON_BOOL GRADEWRIGHT_PASS_ON
#else
#define GRADEWRIGHT_SHOW(value) \
    __extension__ _Generic((value), _Bool: gradewright_show_bool, char: gradewright_show_char, \
        short: gradewright_show_whole, signed: gradewright_show_whole, long: gradewright_show_whole, \
        long long: gradewright_show_whole, unsigned char: gradewright_show_whole, \
        unsigned short: gradewright_show_whole, unsigned: gradewright_show_whole, \
        unsigned long: gradewright_show_whole, unsigned long long: gradewright_show_whole, \
        double: gradewright_show_real, float: gradewright_show_real, char *: gradewright_show_text, \
        const char *: gradewright_show_text, default: gradewright_show_other)(0, (value))
#define GRADEWRIGHT_PASS_ON(...) \
    __extension__({ \
        __auto_type gradewright_value = ((void)0, __VA_ARGS__); \
        GRADEWRIGHT_LEAVE_WITH(gradewright_value); \
        gradewright_value; \
    })
#define GRADEWRIGHT_PASS_ON_BOOL(...) GRADEWRIGHT_PASS_ON((bool)(__VA_ARGS__))
#endif
