// {{title}}
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MOST 1000

// Returns how many blobs of 1s the grid has.
// {{joining_rule}}
int {{function}}(int **grid, int rows, int cols) {
    // TODO: count the blobs.
    return 0;
}

int main(void) {{{when:stdin}}
    FILE *input = stdin;{{when:stdin}}
int main(int argc, char **argv) {{{when:argument}}
    FILE *input = fopen(argv[1], "r");{{when:argument}}
int main(void) {{{when:filename-on-stdin}}
    char name[256];{{when:filename-on-stdin}}
    scanf("%255[^\r\n]", name);{{when:filename-on-stdin}}
    FILE *input = fopen(name, "r");{{when:filename-on-stdin}}
    static int cells[MOST][MOST];
    int *grid[MOST], rows = 0, cols = 0;
    char line[2 * MOST + 2];
    while (rows < MOST && fgets(line, sizeof line, input)) {
        cols = (int)(strcspn(line, "\r\n") + 1) / 2;
        for (int col = 0; col < cols; col++) cells[rows][col] = line[2 * col] - '0';
        grid[rows] = cells[rows];
        rows++;
    }
    // TODO: call {{function}} and print the count.
    return 0;
}
