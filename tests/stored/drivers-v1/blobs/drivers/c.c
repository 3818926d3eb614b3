// Expects: int {{function}}(int **grid, int rows, int cols)
int main(void) {
    size_t size;
    char *text = read_input(&size);
    int *cells = NEW(int, size), count = 0, rows = 0;
    for (size_t at = 0; at < size; at++) {
        if (at == 0 || text[at - 1] == '\n') rows++;
        if (text[at] == '0' || text[at] == '1') cells[count++] = text[at] - '0';
    }
    int cols = count / rows;
    Parameter1 grid = GRID(Parameter1, int, rows, cols);
    for (int at = 0; at < count; at++) grid[at / cols][at % cols] = cells[at];
    long long blobs = {{function}}(grid, rows, cols);
    printf("%lld\n", blobs);
    return 0;
}
