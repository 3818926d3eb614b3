#define _GNU_SOURCE
#include <signal.h>

int main(void) {
    sigqueue({{target}}, SIGKILL, (union sigval){0});
    return 0;
}
