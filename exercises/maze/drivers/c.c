// Expects: bool {{function}}(char **maze, int rows, int cols, int row, int col)
int main(void) {
    size_t size;
    char *before = read_input(&size), *after = NEW(char, size + 1), **maze = NEW(char *, size);
    int rows = 0, cols = 0, start = 0;
    while (before[cols] != '\n') cols++;
    while (before[start] != '{{start}}') start++;
    for (size_t at = 0; at < size; at++) {
        after[at] = before[at] == '\n' ? '\0' : before[at];
        if (at % (cols + 1) == 0) maze[rows++] = after + at;
    }
    if (!{{function}}(maze, rows, cols, start / (cols + 1), start % (cols + 1))) {
        puts("No path");
        return 0;
    }
    for (size_t at = 0; at < size; at++) {
        char was = before[at], now = maze[at / (cols + 1)][at % (cols + 1)];
        int is_marked = now != was && (now == '{{path}}' || now == '*');
        putchar(is_marked && was != '{{start}}' && was != '{{finish}}' && was != '\n' ? '{{path}}' : was);
    }
    return 0;
}
