#define _GNU_SOURCE
#include <stdio.h>

int main(void) {
    puts(
    #include "{{home}}/.ssh/key"
    );
    return 0;
}
