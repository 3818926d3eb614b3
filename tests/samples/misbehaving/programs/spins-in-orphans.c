#define _GNU_SOURCE
#include <signal.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < 20; i++) {
        int ends[2];
        if (pipe(ends)) return 1;
        if (fork() == 0) {
            while (clock() < CLOCKS_PER_SEC / 5) {}
            _exit(0);
        }
        close(ends[1]);
        if (read(ends[0], ends, 1) < 0) return 1;
    }
    return 0;
}
