/* Follows a student's C code: what the exercise's driver may use. */

/* The student may have taken these names. */
#define remove gradewright_remove
#define rename gradewright_rename
#define getline gradewright_getline
#include <stdio.h>
#undef remove
#undef rename
#undef getline

void gradewright_mute(void);
void gradewright_unmute(void);

__attribute__((constructor(102))) static void gradewright_begin(void) { gradewright_mute(); }

/* Something with a name and a number, such as a peg, in the form that a parameter of this type takes. */
#define LABEL(type, name, number)                                                                    \
    _Generic((type)0, char: GRADEWRIGHT_LETTER(name, number), char *: (char[]){name}, default: number)
#define GRADEWRIGHT_LETTER(name, number) (char)(sizeof name == 2 ? name[0] : 'A' + number - 1)

/* Zeroed room for `count` things of a type. */
#define NEW(type, count) ((type *)__builtin_calloc(count, sizeof(type)))

/* All of standard input, with its size. */
#define read_input gradewright_read_input
static char *read_input(size_t *size) {
    char *text = NULL;
    size_t room = 0;
    for (*size = 0; *size == room; *size += fread(text + *size, 1, room - *size, stdin)) {
        room = 2 * room + 4096;
        text = __builtin_realloc(text, room);
    }
    return text;
}

/* A driver's call that C would only warn about is a call of a mis-shaped function. */
#pragma GCC diagnostic error "-Wincompatible-pointer-types"
#pragma GCC diagnostic error "-Wint-conversion"
