#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(void) {
    close(creat("0", 0600));
    for (int i = 1; i < 5000; i++) {
        char name[16];
        sprintf(name, "%d", i);
        if (link("0", name)) return 1;
    }
    return 0;
}
