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
void gradewright_too_narrow(int room, int cols);

__attribute__((constructor(102))) static void gradewright_begin(void) { gradewright_mute(); }

/* Something with a name and a number, such as a peg, in the form that a parameter of this type takes. */
#define LABEL(type, name, number)                                                                    \
    _Generic((type)0, char: GRADEWRIGHT_LETTER(name, number), char *: (char[]){name}, default: number)
#define GRADEWRIGHT_LETTER(name, number) (char)(sizeof name == 2 ? name[0] : 'A' + number - 1)

/* Zeroed room for `count` things of a type. */
#define NEW(type, count) ((type *)__builtin_calloc(count, sizeof(type)))

/* A zeroed grid for a parameter of this type: pointers to rows, or rows of a fixed width. Characters and
   numbers do not mix, so its cells must be of the same sort as `cell`. */
#define GRID(type, cell, rows, cols)                                                                   \
    ({                                                                                                 \
        type gradewright_like = 0;                                                                     \
        _Static_assert(GRADEWRIGHT_SAME(**gradewright_like, (char)0) ==                                \
                       GRADEWRIGHT_SAME((cell)0, (char)0), "");                                        \
        (type) gradewright_grid(GRADEWRIGHT_SAME(*gradewright_like, &**gradewright_like),              \
                                sizeof *gradewright_like, sizeof **gradewright_like, rows, cols);      \
    })
#define GRADEWRIGHT_SAME(one, other) __builtin_types_compatible_p(__typeof__(one), __typeof__(other))

static void *gradewright_grid(int has_pointers, size_t row_size, size_t cell_size, int rows, int cols) {
    int room = has_pointers ? cols + 1 : (int)(row_size / cell_size);
    if (room < cols) gradewright_too_narrow(room, cols);
    /* A function may take an array to be as tall as it is wide. */
    void **grid = __builtin_calloc((rows > room ? rows : room) + 1, row_size);
    for (int row = 0; has_pointers && row < rows; row++) grid[row] = __builtin_calloc(room, cell_size);
    return grid;
}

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
