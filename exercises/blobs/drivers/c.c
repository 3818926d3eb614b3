// Expects: int {{function}}(int **grid, int rows, int cols)
int main(void) {
    size_t size;
    char *text = read_input(&size);
    int *cells = NEW(int, size), **grid = NEW(int *, size), count = 0, rows = 0;
    for (size_t at = 0; at < size; at++) {
        if (at == 0 || text[at - 1] == '\n') grid[rows++] = cells + count;
        if (text[at] == '0' || text[at] == '1') cells[count++] = text[at] - '0';
    }
    long long blobs = {{function}}(grid, rows, count / rows);
    printf("%lld\n", blobs);
    return 0;
}
