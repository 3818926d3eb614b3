#define _GNU_SOURCE
#include <utime.h>

int main(void) {
    utime("{{target}}/file", &(struct utimbuf){1, 1});
    return 0;
}
