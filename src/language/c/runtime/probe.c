/* Linked into every C and C++ program: writes the events of probe.h, which trace/tree.rs describes. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

int gradewright_is_tracing;
static long most_calls, calls;

static void look_for_trace_file(void) {
    struct stat file;
    most_calls = stat(".gradewright-trace", &file) ? 0 : (long)file.st_size;
    gradewright_is_tracing = most_calls > 0;
}

#ifdef __GLIBC__
/* std::cout and its flush, if the program has them. */
extern void *_ZSt4cout[] __attribute__((weak));
void _ZNSo5flushEv(void *) __attribute__((weak));
#endif

static void begin_event(char kind) {
#ifdef __GLIBC__
    if (_ZNSo5flushEv && _ZSt4cout && _ZSt4cout[0]) _ZNSo5flushEv(_ZSt4cout);
#endif
    printf("\036%c", kind);
}

int gradewright_end_event(void) {
    fputc('\035', stdout);
    fflush(stdout);
    return (int)calls;
}

void gradewright_begin_call(int site) {
    if (++calls > most_calls) {
        begin_event('!');
        gradewright_end_event();
        _Exit(0);
    }
    begin_event('>');
    printf("%ld\037%d", calls, site);
}

void gradewright_begin_return(int call) {
    begin_event('<');
    printf("%d", call);
}

/* The first parameter lets `gradewright_show_other` take a value of any type. */
void gradewright_show_other(int unused, ...) { (void)unused, printf("\037?"); }
void gradewright_show_bool(int unused, int value) { (void)unused, printf("\037%s", value ? "true" : "false"); }
void gradewright_show_whole(int unused, long long value) { (void)unused, printf("\037%lld", value); }
void gradewright_show_real(int unused, double value) { (void)unused, printf("\037%g", value); }
void gradewright_show_length(int unused, long long length) { (void)unused, printf("\037#%lld", length); }

void gradewright_show_char(int unused, int value) {
    (void)unused, printf(value > ' ' && value <= '~' ? "\037%c" : "\037%d", value);
}

void gradewright_show_pair(int unused, long long first, long long second) {
    (void)unused, printf("\037(%lld, %lld)", first, second);
}

/* A `char *` may be a buffer that holds no text yet. */
void gradewright_show_text(int unused, const char *value) {
    int length = 0;
    while (value && length < 32 && (unsigned char)value[length] >= ' ') length++;
    if (!value || length == 32 || value[length]) gradewright_show_other(unused);
    else printf("\037%s", value);
}

void gradewright_leave(int call) {
    gradewright_begin_return(call);
    gradewright_end_event();
}

void gradewright_leave_void(const int *call) {
    if (*call) gradewright_leave(*call);
}

void gradewright_leave_unseen(const int *call) {
    if (!*call) return;
    gradewright_begin_return(*call);
    gradewright_show_other(0);
    gradewright_end_event();
}
