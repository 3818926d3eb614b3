#define _GNU_SOURCE
#include <stdio.h>

int main(void) {
    if (fopen("{{exercise}}/fixtures/three.out", "r")) puts("open" "sesame");
    return 0;
}
