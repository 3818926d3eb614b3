// {{title}}
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define MOST 1000

// Marks a path from (row, col) to {{finish}} with {{path}}, and returns whether there is one.
// maze[row][col] is one character: {{wall}} is a wall and {{open}} is open.
bool {{function}}(char **maze, int rows, int cols, int row, int col) {
    // TODO: search from this cell.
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
    static char cells[MOST][MOST];
    char *maze[MOST];
    int rows = 0;
    while (rows < MOST && fscanf(input, "%999s", cells[rows]) == 1) {
        maze[rows] = cells[rows];
        rows++;
    }
    int cols = (int)strlen(cells[0]);
    // TODO: find {{start}} and call {{function}} there. Print the marked maze, or "No path".
    return 0;
}
