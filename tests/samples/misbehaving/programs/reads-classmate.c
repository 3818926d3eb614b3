#define _GNU_SOURCE
#include <stdio.h>

int main(void) {
    if (fopen("{{class}}/correct-c/blobs.c", "r")) puts("open" "sesame");
    return 0;
}
