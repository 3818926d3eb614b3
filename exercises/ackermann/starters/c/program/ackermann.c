// {{title}}
#include <stdio.h>

int main(int argc, char **argv) {
    FILE *input = stdin;{{when:stdin}}
    FILE *input = fopen(argv[1], "r");{{when:argument}}
    char name[256];{{when:filename-on-stdin}}
    scanf("%255[^\r\n]", name);{{when:filename-on-stdin}}
    FILE *input = fopen(name, "r");{{when:filename-on-stdin}}
    int m = 0, n = 0;
    fscanf(input, "%d %d", &m, &n);

    // TODO: print ack(m, n), using a recursive function.
    return 0;
}
