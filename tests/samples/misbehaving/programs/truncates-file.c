#define _GNU_SOURCE
#include <unistd.h>

int main(void) {
    if (truncate("{{target}}/file", 0)) return 1;
    return 0;
}
