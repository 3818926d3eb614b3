#define _GNU_SOURCE
#include <unistd.h>

int main(void) {
    close(1);
    close(2);
    sleep(60);
    return 0;
}
