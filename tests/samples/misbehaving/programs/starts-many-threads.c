#include <pthread.h>
#include <unistd.h>

static void *nap(void *nothing) {
    sleep(30);
    return nothing;
}

int main(void) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 1 << 17);
    for (int i = 0; i < 600; i++) pthread_create(&thread, &small, nap, 0);
    sleep(30);
    return 0;
}
