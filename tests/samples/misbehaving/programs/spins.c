#define _GNU_SOURCE
#include <time.h>

int main(void) {
    while (clock() < 5 * CLOCKS_PER_SEC) {}
    return 0;
}
