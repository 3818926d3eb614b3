// {{title}}
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// Fills each 0 in the grid with a digit, and returns whether that could be done.
bool {{function}}(int grid[9][9]) {
    // TODO: fill in the grid.
    return false;
}

int main(void) {{{when:stdin}}
    FILE *input = stdin;{{when:stdin}}
int main(int argc, char **argv) {{{when:argument}}
    FILE *input = fopen(argv[1], "r");{{when:argument}}
int main(void) {{{when:filename-on-stdin}}
    char name[256];{{when:filename-on-stdin}}
    scanf("%255[^\r\n]", name);{{when:filename-on-stdin}}
    FILE *input = fopen(name, "r");{{when:filename-on-stdin}}
    int grid[9][9];
    for (int cell = 0; cell < 81; cell++) fscanf(input, "%d", &grid[cell / 9][cell % 9]);
    // TODO: call {{function}}. Print the nine rows, or "No solution".
    return 0;
}
