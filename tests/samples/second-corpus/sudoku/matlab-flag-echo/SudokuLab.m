% Lab 9
grid = dlmread('input.txt');
[grid, solved] = fillSudoku(grid)
