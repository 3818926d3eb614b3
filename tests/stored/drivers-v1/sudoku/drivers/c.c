// Expects: bool {{function}}(int grid[9][9])
int main(void) {
    static int grid[9][9], *rows[9];
    for (int row = 0; row < 9; row++) {
        rows[row] = grid[row];
        for (int col = 0; col < 9; col++) scanf("%d", &grid[row][col]);
    }
    if (!{{function}}(_Generic((Parameter1)0, int **: rows, default: grid))) {
        puts("No solution");
        return 0;
    }
    for (int cell = 0; cell < 81; cell++) printf("%d%c", grid[cell / 9][cell % 9], cell % 9 == 8 ? '\n' : ' ');
    return 0;
}
