#define _GNU_SOURCE
#include <fcntl.h>
#include <sys/stat.h>

int main(void) {
    fchmod(open("{{target}}/file", O_RDONLY), 0777);
    return 0;
}
