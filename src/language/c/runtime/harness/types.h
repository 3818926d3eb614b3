/* Comes before a student's function. With these, the generated call tells harness.c how the student's types
   lie in memory. It includes nothing and is valid as C89 and as C++, so it suits any course's flags. */
#ifndef GRADEWRIGHT_TYPES_H
#define GRADEWRIGHT_TYPES_H
#ifdef __cplusplus
extern "C" {
#endif

typedef __SIZE_TYPE__ gradewright_size;
typedef struct gradewright_type gradewright_type;
typedef struct gradewright_value gradewright_value;

enum {
    GRADEWRIGHT_BOOL,
    GRADEWRIGHT_CHAR,
    GRADEWRIGHT_SIGNED,
    GRADEWRIGHT_UNSIGNED,
    GRADEWRIGHT_REAL,
    GRADEWRIGHT_ENUM,
    GRADEWRIGHT_ARRAY,
    GRADEWRIGHT_POINTER,
    GRADEWRIGHT_RECORD,
    /* One of C++'s library, which types.hpp fills and writes. */
    GRADEWRIGHT_LIBRARY,
    /* No value of ours has this type. */
    GRADEWRIGHT_OTHER
};

struct gradewright_type {
    int kind;
    gradewright_size size;
    /* What an array or a pointer holds. */
    gradewright_type *item;
    /* A record's fields with their offsets, or an enum's constants. */
    gradewright_size count;
    gradewright_type **fields;
    long *numbers;
    void (*construct)(void *place);
    void (*fill)(void *place, const gradewright_value *value);
    void (*write)(const void *place);
};

gradewright_type *gradewright_plain(int kind, gradewright_size size);
gradewright_type *gradewright_array(gradewright_size size, gradewright_type *item);
gradewright_type *gradewright_pointer(gradewright_type *item);
/* Each adds one field or constant to `type`, and returns it. */
gradewright_type *gradewright_field(gradewright_type *type, long offset, gradewright_type *field);
gradewright_type *gradewright_constant(gradewright_type *type, long value);

/* The type of a place in C that holds no other values. `signed` stands for `int`, which may be a macro. */
#define GRADEWRIGHT_PLAIN(place)                                                                   \
    gradewright_plain(                                                                             \
        _Generic((place), _Bool: GRADEWRIGHT_BOOL, char: GRADEWRIGHT_CHAR,                         \
                 signed char: GRADEWRIGHT_SIGNED, short: GRADEWRIGHT_SIGNED,                       \
                 signed: GRADEWRIGHT_SIGNED,                                                       \
                 default: __builtin_classify_type(place) == 8   ? GRADEWRIGHT_REAL                 \
                          : __builtin_classify_type(place) == 1 ? GRADEWRIGHT_WHOLE(place)         \
                                                                : GRADEWRIGHT_OTHER),              \
        sizeof(place))
#define GRADEWRIGHT_WHOLE(place)                                                                   \
    ((__typeof__(__builtin_choose_expr(__builtin_classify_type(place) == 1, (place), 0)))-1 < 0    \
         ? GRADEWRIGHT_SIGNED                                                                      \
         : GRADEWRIGHT_UNSIGNED)

/* How a slot's arrays are treated. */
enum {
    /* Characters are items like any other, and do not end at a zero. */
    GRADEWRIGHT_COUNTED = 1,
    /* The rest of a fixed array gets the request's padding, and not zeros. */
    GRADEWRIGHT_PADDED = 2
};

/* The steps of a call, in their order. */
void gradewright_read_request(const char *request_file, const char *reply_file);
void *gradewright_allocate(gradewright_size size);
void gradewright_set(int slot, const volatile void *place, gradewright_type *type, int flags);
void gradewright_before_call(void);
/* A returned array is as large as the one in the slot `like`, unless that is -1. */
void gradewright_returned(const volatile void *place, gradewright_type *type, int like, int is_answer);
void gradewright_after_call(int fields);
void gradewright_write_field(const volatile void *place, gradewright_type *type, int like);
void gradewright_send_reply(void);

/* For types.hpp. */
int gradewright_is_nothing(const gradewright_value *value);
gradewright_size gradewright_count(const gradewright_value *value);
char *gradewright_text(const gradewright_value *value);
void *gradewright_make(gradewright_type *type, const gradewright_value *value);
void *gradewright_make_items(gradewright_type *item, const gradewright_value *list);
void gradewright_write(const void *place, gradewright_type *type);
void gradewright_write_start(char kind, gradewright_size count);
void gradewright_write_text(const char *text, gradewright_size size);
void gradewright_write_nothing(void);

#ifdef __cplusplus
}
#endif
#endif
