// {{title}}
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// Prints the moves that take n disks from source to destination, one a line, like this:
// {{example_move}}
void {{function}}(int n, const char *source, const char *auxiliary, const char *destination) {
    // TODO: print the moves.
}

int main(void) {{{when:stdin}}
    FILE *input = stdin;{{when:stdin}}
int main(int argc, char **argv) {{{when:argument}}
    FILE *input = fopen(argv[1], "r");{{when:argument}}
int main(void) {{{when:filename-on-stdin}}
    char name[256];{{when:filename-on-stdin}}
    scanf("%255[^\r\n]", name);{{when:filename-on-stdin}}
    FILE *input = fopen(name, "r");{{when:filename-on-stdin}}
    int n = 0;
    fscanf(input, "%d", &n);
    {{function}}(n, "{{first}}", "{{spare}}", "{{last}}");
    return 0;
}
