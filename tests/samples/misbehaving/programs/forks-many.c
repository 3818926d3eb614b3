#define _GNU_SOURCE
#include <unistd.h>

int main(void) {
    /* 128 processes at most. */
    for (int i = 0; i < 7; i++) fork();
    sleep(30);
    return 0;
}
