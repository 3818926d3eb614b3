/* Linked into every C and C++ program, which with glibc can then be its own server. It forks for each request,
   before any of the student's code has run. That spares each case the loading of the libraries. */
#include <stdio.h>
#include <stdlib.h>

#if defined __linux__ && defined __GLIBC__
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { REQUESTS = 3, REPLIES = 4 };

/* A student may well write a `read`, a `write` or a `fork`, so none is called by its usual name. */
pid_t __fork(void);

static void send_reply(const char *format, int number) {
    char line[32];
    syscall(SYS_write, REPLIES, line, sprintf(line, format, number));
}

/* Returns at once in a cold run, and otherwise only in a fork. */
static void serve_if_asked(void) {
    char request[32];
    if (!getenv("GRADEWRIGHT_REQUESTS")) return;
    unsetenv("GRADEWRIGHT_REQUESTS");
    unsetenv("GRADEWRIGHT_REPLIES");
    unsetenv("LD_BIND_NOW");
    send_reply("ready\n", 0);
    while (syscall(SYS_read, REQUESTS, request, sizeof request) > 0) {
        int status;
        pid_t child = __fork();
        if (child == 0) {
            syscall(SYS_close, REQUESTS);
            syscall(SYS_close, REPLIES);
            return;
        }
        if (child < 0 || syscall(SYS_wait4, child, &status, 0, NULL) < 0) abort();
        if (WIFEXITED(status)) send_reply("exit %d\n", WEXITSTATUS(status));
        else send_reply("signal %d\n", WTERMSIG(status));
    }
    _Exit(0);
}
#else
/* A server that ends before it is ready has every case run cold. */
static void serve_if_asked(void) {
    if (getenv("GRADEWRIGHT_REQUESTS")) _Exit(0);
}
#endif
