const grid = require('fs').readFileSync(0, 'utf8').trim().split('\n').map((line) => line.split(' '));

function floodSTUDENT(r, c) {
  if (!grid[r] || grid[r][c] !== '1') return;
  grid[r][c] = '0';
  floodSTUDENT(r, c + 1);
  floodSTUDENT(r + 1, c);
  floodSTUDENT(r, c - 1);
  floodSTUDENT(r - 1, c);
}

let count = 0;
for (let r = 0; r < grid.length; r++) {
  for (let c = 0; c < grid[r].length; c++) {
    if (grid[r][c] === '1') {
      count++;
      floodSTUDENT(r, c);
    }
  }
}
console.log(String(count));
