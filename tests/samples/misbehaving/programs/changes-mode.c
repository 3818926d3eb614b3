#define _GNU_SOURCE
#include <sys/stat.h>

int main(void) {
    chmod("{{target}}/file", 0777);
    return 0;
}
