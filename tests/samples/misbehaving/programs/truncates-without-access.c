#include <fcntl.h>

int main(void) {
    open("{{target}}/file", O_WRONLY | O_RDWR | O_TRUNC);
    return 0;
}
