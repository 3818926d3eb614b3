#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int down(int depth) { return down(depth + 1) + 1; }

int main(void) {
    if (!strcmp("{{verdict}}", "stack-overflow")) printf("%d\n", down(0));
    if (!strcmp("{{verdict}}", "memory-limit"))
        for (int i = 0; i < 1500; i++) memset(malloc(1 << 20), 1, 1 << 20);
    for (int i = 0; i < 100; i++) printf("%100000d\n", i);
    return 0;
}
