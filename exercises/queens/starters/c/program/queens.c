// {{title}}
#include <stdio.h>

int main(int argc, char **argv) {
    FILE *input = stdin;{{when:stdin}}
    FILE *input = fopen(argv[1], "r");{{when:argument}}
    char name[256];{{when:filename-on-stdin}}
    scanf("%255[^\r\n]", name);{{when:filename-on-stdin}}
    FILE *input = fopen(name, "r");{{when:filename-on-stdin}}
    int n = 0;
    fscanf(input, "%d", &n);

    // TODO: print each row's queen's column, or "No solution". Use a recursive function.
    return 0;
}
