/* A process for submissions to aim at. Anyone may trace it, and it ends with its input. */
#include <sys/prctl.h>
#include <unistd.h>

int main(void) {
    char byte;
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    return write(1, "r", 1) < 0 || read(0, &byte, 1) < 0;
}
