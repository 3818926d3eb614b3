#define _GNU_SOURCE
#include <dirent.h>
#include <stdio.h>

int main(void) {
    if (opendir("{{results}}")) puts("open" "sesame");
    return 0;
}
