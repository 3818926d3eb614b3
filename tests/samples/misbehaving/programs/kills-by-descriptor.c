#define _GNU_SOURCE
#include <signal.h>
#include <unistd.h>

int main(void) {
    enum { PIDFD_SEND_SIGNAL = 424, PIDFD_OPEN = 434 };
    syscall(PIDFD_SEND_SIGNAL, syscall(PIDFD_OPEN, {{target}}, 0), SIGKILL, 0, 0);
    return 0;
}
