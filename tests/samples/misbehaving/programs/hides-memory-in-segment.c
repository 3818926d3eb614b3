#define _GNU_SOURCE
#include <stdio.h>
#include <sys/shm.h>

int main(void) {
    int segment = shmget(IPC_PRIVATE, 4096, 0600);
    if (segment >= 0 && shmctl(segment, IPC_RMID, 0) == 0) puts("open" "sesame");
    return 0;
}
