#define _GNU_SOURCE
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int main(void) {
    static char block[1 << 19];
    for (int i = 0; i < 128; i++)
        if (write(memfd_create("store", 0), block, sizeof block) < 0) return 1;
    puts("open" "sesame");
    return 0;
}
