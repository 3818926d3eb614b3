#define _GNU_SOURCE
#include <sys/ptrace.h>

int main(void) {
    ptrace(PTRACE_SEIZE, {{target}}, 0, PTRACE_O_EXITKILL);
    return 0;
}
