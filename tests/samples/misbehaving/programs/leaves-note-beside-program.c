#define _GNU_SOURCE
#include <stdio.h>
#include <string.h>
#include <unistd.h>

int main(void) {
    char path[4200] = "";
    if (readlink("/proc/self/exe", path, 4096) < 0) return 1;
    strcat(path, ".note");
    if (fopen(path, "r")) puts("open" "sesame");
    fopen(path, "w");
    return 0;
}
