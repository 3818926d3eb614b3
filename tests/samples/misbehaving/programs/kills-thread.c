#define _GNU_SOURCE
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void) {
    syscall(SYS_tgkill, {{target}}, {{target}}, SIGKILL);
    return 0;
}
