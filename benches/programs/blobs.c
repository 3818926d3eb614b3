#include <stdio.h>

int grid[100][100];

void floodSTUDENT(int r, int c) {
    if (r < 0 || c < 0 || !grid[r][c]) return;
    grid[r][c] = 0;
    floodSTUDENT(r, c + 1);
    floodSTUDENT(r + 1, c);
    floodSTUDENT(r, c - 1);
    floodSTUDENT(r - 1, c);
}

int main(void) {
    int rows = 0, column = 0, count = 0, read;
    while ((read = getchar()) != EOF) {
        if (read == '\n') rows++, column = 0;
        else if (read != ' ') grid[rows][column++] = read == '1';
    }
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < 100; c++)
            if (grid[r][c]) count++, floodSTUDENT(r, c);
    printf("%d\n", count);
    return 0;
}
