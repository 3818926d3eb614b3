// Expects: bool {{function}}(char **maze, int rows, int cols, int row, int col)
int main(void) {
    size_t size;
    char *before = read_input(&size);
    int cols = 0, start = 0;
    while (before[cols] != '\n') cols++;
    while (before[start] != '{{start}}') start++;
    int rows = (size + 1) / (cols + 1);
    Parameter1 maze = GRID(Parameter1, char, rows, cols);
    for (int row = 0; row < rows; row++) {
        for (int col = 0; col < cols; col++) maze[row][col] = before[row * (cols + 1) + col];
    }
    if (!{{function}}(maze, rows, cols, start / (cols + 1), start % (cols + 1))) {
        puts("No path");
        return 0;
    }
    for (size_t at = 0; at < size; at++) {
        char was = before[at], now = was == '\n' ? was : maze[at / (cols + 1)][at % (cols + 1)];
        int is_marked = now != was && (now == '{{path}}' || now == '*');
        putchar(is_marked && was != '{{start}}' && was != '{{finish}}' ? '{{path}}' : was);
    }
    return 0;
}
