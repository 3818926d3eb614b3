#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 6; i++)
        if (fork() == 0) {
            char *volatile block = malloc(16 << 20);
            memset(block, 1, 16 << 20);
            sleep(30);
            _exit(0);
        }
    wait(0);
    return 0;
}
