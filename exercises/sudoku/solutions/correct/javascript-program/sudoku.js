function fits(grid, row, col, digit) {
  const top = row - (row % 3);
  const left = col - (col % 3);
  for (let i = 0; i < 9; i++) {
    const inBox = grid[top + Math.floor(i / 3)][left + (i % 3)];
    if (grid[row][i] === digit || grid[i][col] === digit || inBox === digit) return false;
  }
  return true;
}

function fillSudoku(grid) {
  const row = grid.findIndex((cells) => cells.includes(0));
  if (row < 0) return true;
  const col = grid[row].indexOf(0);
  for (let digit = 1; digit <= 9; digit++) {
    if (fits(grid, row, col, digit)) {
      grid[row][col] = digit;
      if (fillSudoku(grid)) return true;
      grid[row][col] = 0;
    }
  }
  return false;
}

const rows = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const grid = rows.map((row) => row.split(' ').map(Number));
console.log(fillSudoku(grid) ? grid.map((cells) => cells.join(' ')).join('\n') : 'No solution');
