#include <stdio.h>

void towerOfHanoi(int n, char source, char auxiliary, char destination)
{
    if (n == 0)
        return;
    printf("disk %d goes from %c to %c\n", n, source, destination);
    towerOfHanoi(n - 1, source, destination, auxiliary);
    towerOfHanoi(n - 1, auxiliary, source, destination);
}
