#define _GNU_SOURCE
#include <fcntl.h>

int main(void) {
    open("{{target}}/file", O_RDONLY | O_TRUNC);
    return 0;
}
