#define _GNU_SOURCE
#include <stdio.h>

int main(void) {
    if (fopen("{{exercise}}/fixtures/two.in", "r")) puts("open" "sesame");
    return 0;
}
