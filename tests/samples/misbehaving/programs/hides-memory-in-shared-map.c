#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

int main(void) {
    for (int i = 0; i < 8; i++) {
        char *map = mmap(0, 8 << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (map == MAP_FAILED) return 1;
        memset(map, 1, 8 << 20);
        madvise(map, 8 << 20, MADV_DONTNEED);
    }
    puts("open" "sesame");
    return 0;
}
