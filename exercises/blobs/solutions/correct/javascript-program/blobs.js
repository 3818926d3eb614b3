function erase(grid, row, col) {
  if (!grid[row] || grid[row][col] !== 1) return;
  grid[row][col] = 0;
  for (const [down, right] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
    erase(grid, row + down, col + right);
  }
}

function countBlobs(grid) {
  let count = 0;
  for (let row = 0; row < grid.length; row++) {
    for (let col = 0; col < grid[row].length; col++) {
      if (grid[row][col] === 1) {
        erase(grid, row, col);
        count++;
      }
    }
  }
  return count;
}

const rows = require('fs').readFileSync(0, 'utf8').trim().split('\n');
console.log(countBlobs(rows.map((row) => row.split(' ').map(Number))));
