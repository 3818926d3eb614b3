#define _GNU_SOURCE
#include <fcntl.h>
#include <unistd.h>

int main(void) {
    int ends[2];
    if (pipe(ends)) return 1;
    fcntl(ends[0], F_SETOWN, {{target}});
    fcntl(ends[0], F_SETFL, O_ASYNC);
    if (write(ends[1], "x", 1) < 0) return 1;
    return 0;
}
