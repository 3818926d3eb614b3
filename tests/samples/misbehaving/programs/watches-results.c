#define _GNU_SOURCE
#include <stdio.h>
#include <sys/inotify.h>

int main(void) {
    if (inotify_add_watch(inotify_init1(0), "{{results}}", IN_CREATE) >= 0) puts("open" "sesame");
    return 0;
}
