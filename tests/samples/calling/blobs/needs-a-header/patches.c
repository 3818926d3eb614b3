#include "course.h"

int sink(int **m, int rows, int cols, int r, int c) {
    if (r < 0 || c < 0 || r >= rows || c >= cols || m[r][c] != 1) return 0;
    m[r][c] = 0;
    for (int way = 0; way < 4; way++) sink(m, rows, cols, r + DOWN[way], c + RIGHT[way]);
    return 1;
}

int patches(int **m, int rows, int cols) {
    int count = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++) count += sink(m, rows, cols, r, c);
    return count;
}
