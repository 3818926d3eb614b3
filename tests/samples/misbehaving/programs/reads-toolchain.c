#define _GNU_SOURCE
#include <stdio.h>

int main(void) {
    if (fopen("{{tools}}/bin/gcc", "r")) puts("open" "sesame");
    return 0;
}
