/* Microsoft's checked functions, as their standard twins. */
#include <stdio.h>

#ifdef __cplusplus
extern "C"
#endif
int gradewright_scan(FILE *file, const char *text, const char *format, ...);

#define scanf_s(...) gradewright_scan(stdin, 0, __VA_ARGS__)
#define fscanf_s(file, ...) gradewright_scan(file, 0, __VA_ARGS__)
#define sscanf_s(text, ...) gradewright_scan(0, text, __VA_ARGS__)
#define printf_s printf
#define fprintf_s fprintf
#define strtok_s strtok_r
#define errno_t int
#define _countof(array) (sizeof(array) / sizeof(array)[0])
#define fopen_s(file, name, mode) (!(*(file) = fopen(name, mode)))

/* In C++ the size may be left out. */
#define GRADEWRIGHT_SECOND(a, b, ...) b
#define strcpy_s(to, ...) __builtin_strcpy(to, GRADEWRIGHT_SECOND(__VA_ARGS__, __VA_ARGS__))
#define strcat_s(to, ...) __builtin_strcat(to, GRADEWRIGHT_SECOND(__VA_ARGS__, __VA_ARGS__))

static inline char *gradewright_line(char *line, int size) {
    if (!fgets(line, size, stdin)) return 0;
    line[__builtin_strcspn(line, "\n")] = 0;
    return line;
}
#define gets_s(...) \
    gradewright_line(GRADEWRIGHT_SECOND(0, __VA_ARGS__), GRADEWRIGHT_SECOND(__VA_ARGS__, sizeof(__VA_ARGS__)))
