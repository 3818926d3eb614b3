/* Linked into every C and C++ program: says how it crashed, mutes a function, and skips screen effects. */
#define _GNU_SOURCE
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef _WIN32
#define NOWHERE "NUL"
#else
#define NOWHERE "/dev/null"
#endif

static int real_output = -1, nowhere = -1;

void gradewright_mute(void) {
    if (real_output < 0) {
        real_output = dup(1);
        nowhere = fileno(fopen(NOWHERE, "w"));
    }
    fflush(stdout);
    dup2(nowhere, 1);
}

void gradewright_unmute(void) {
    fflush(stdout);
    dup2(real_output, 1);
}

/* Ends the run with an account in the form that `crash.rs` reads. */
void gradewright_misshapen(void) {
    fputs("\n\036gradewright\nmisshapen\n\n", stderr);
    _Exit(1);
}

void gradewright_too_narrow(int room, int cols) {
    fprintf(stderr, "\n\036gradewright\nnarrow\n"
                    "the function's array has room for %d columns, but this grid has %d\n", room, cols);
    _Exit(1);
}

/* Microsoft's scanf takes a size after each string or character. `text` is null when reading `file`. */
int gradewright_scan(FILE *file, const char *text, const char *format, ...) {
    enum { MOST = 12 };
    void *to[MOST] = {0};
    int count = 0;
    const char *at = format;
    va_list arguments;
    va_start(arguments, format);
    while (count < MOST && (at = strchr(at, '%')) && *++at) {
        if (*at == '%' || *at == '*') {
            at++;
            continue;
        }
        at += strspn(at, "0123456789hlLjzt");
        to[count++] = va_arg(arguments, void *);
        if (*at == 's' || *at == 'c' || *at == '[') (void)va_arg(arguments, unsigned);
    }
    va_end(arguments);
#define ALL to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11]
    return text ? sscanf(text, format, ALL) : fscanf(file, format, ALL);
}

#ifndef _WIN32
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <time.h>

static char *stack_top;

#ifdef __linux__
/* The linker sends the student's calls here. */
int __real_system(const char *);
int __real_nanosleep(const struct timespec *, struct timespec *);

int __wrap_system(const char *command) {
    static const char *const effects[] = {"pause", "cls", "clear", "color", "chcp", "title", "mode"};
    for (size_t i = 0; command && i < sizeof effects / sizeof *effects; i++) {
        size_t length = strlen(effects[i]);
        if (!strncasecmp(command, effects[i], length) && strchr(" >", command[length])) return 0;
    }
    return __real_system(command);
}

/* A loop that waits for Enter would go round for ever once the input has ended. */
static int unless_endless(int letter) {
    static int tries;
    if (letter == EOF && ++tries > 1000000) {
        fputs("\n\036gradewright\nend-of-input\n"
              "the program kept asking for more input than there is\n", stderr);
        exit(1);
    }
    return letter;
}

int __wrap_getchar(void) { return unless_endless(getc(stdin)); }

/* std::istream::get() */
int __real__ZNSi3getEv(void *) __attribute__((weak));
int __wrap__ZNSi3getEv(void *stream) { return unless_endless(__real__ZNSi3getEv(stream)); }

/* A short sleep is a frame of an animation, which nobody is watching. */
int __wrap_nanosleep(const struct timespec *length, struct timespec *left) {
    return length->tv_sec <= 3 ? 0 : __real_nanosleep(length, left);
}

unsigned __wrap_sleep(unsigned seconds) {
    struct timespec length = {seconds, 0}, left = length;
    while (__wrap_nanosleep(&length, &left)) length = left;
    return 0;
}

int __wrap_usleep(unsigned microseconds) {
    return (int)__wrap_sleep(microseconds / 1000000);
}
#endif

#if defined __GLIBC__ && (defined __x86_64__ || defined __aarch64__)
#include <ucontext.h>

/* By its reserved name, since a student may well write a `backtrace`. */
int __backtrace(void **, int);
extern char __executable_start[], __etext[];
/* std::cout and its flush, if the program has them. */
extern void *_ZSt4cout[] __attribute__((weak));
void _ZNSo5flushEv(void *) __attribute__((weak));

static char *interrupted_at(void *context) {
#ifdef __x86_64__
    return (char *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
#else
    return (char *)((ucontext_t *)context)->uc_mcontext.pc;
#endif
}

static void finish_account(void *context) {
    void *frames[200];
    char *crash = interrupted_at(context);
    int i = 0, count;
    /* Without <iostream>, cout exists but was never made. */
    if (_ZNSo5flushEv && _ZSt4cout && _ZSt4cout[0]) _ZNSo5flushEv(_ZSt4cout);
    fprintf(stderr, "@%lx\n", (unsigned long)crash);
    count = __backtrace(frames, sizeof frames / sizeof *frames);
    while (i < count && frames[i] != crash) i++;
    /* A return address lies just after its call. */
    while (++i < count) fprintf(stderr, "@%lx\n", (unsigned long)frames[i] - 1);
}

/* So that output is not lost with a program that is ended for taking too long. The library may be in the
   middle of writing, so this flushes only from the student's own code. */
static void flush_if_safe(int number, siginfo_t *details, void *context) {
    char *at = interrupted_at(context);
    (void)number, (void)details;
    if (at >= __executable_start && at < __etext) fflush(stdout);
}

static void keep_flushing(void) {
    struct itimerval often = {{0, 50000}, {0, 300000}};
    struct sigaction action = {.sa_sigaction = flush_if_safe,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESTART};
    if (!sigaction(SIGVTALRM, &action, NULL)) setitimer(ITIMER_VIRTUAL, &often, NULL);
}
#else
static void finish_account(void *context) { (void)context; }
static void keep_flushing(void) {}
#endif

static int is_past_the_stack(char *address) {
    struct rlimit stack;
    size_t depth = (size_t)stack_top - (size_t)address, margin = 1 << 20;
    /* One huge local array can reach far beyond the end. */
    return !getrlimit(RLIMIT_STACK, &stack) && depth + margin > stack.rlim_cur
           && depth < stack.rlim_cur + 4096 * margin && address < stack_top;
}

static void on_crash(int number, siginfo_t *details, void *context) {
    int overflowed = (number == SIGSEGV || number == SIGBUS) && is_past_the_stack(details->si_addr);
    const char *kind = overflowed ? "stack-overflow" : number == SIGABRT ? "abort" : "signal";
    fprintf(stderr, "\n\036gradewright\n%s\n\n", kind);
    fflush(stdout);
    finish_account(context);
    raise(number);
}

static void watch_for_crashes(void) {
    static char spare_stack[1 << 17];
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    stack_t stack = {.ss_sp = spare_stack, .ss_size = sizeof spare_stack};
    struct sigaction action = {.sa_sigaction = on_crash, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND};
    stack_top = __builtin_frame_address(0);
    sigfillset(&action.sa_mask);
    sigaltstack(&stack, NULL);
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) sigaction(crashes[i], &action, NULL);
    keep_flushing();
}
#else
static void watch_for_crashes(void) {}
#endif
