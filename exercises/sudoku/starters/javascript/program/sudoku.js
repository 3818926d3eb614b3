// {{title}}
const fs = require('fs');

const text = fs.readFileSync(0, 'utf8');{{when:stdin}}
const text = fs.readFileSync(process.argv[2], 'utf8');{{when:argument}}
const text = fs.readFileSync(fs.readFileSync(0, 'utf8').trim(), 'utf8');{{when:filename-on-stdin}}

// Fills in the grid, and returns whether it could.
// grid[row][col] is a digit from 1 to 9, or 0 for a blank.
function {{function}}(grid) {
  // TODO: fill in the blanks.
  return false;
}

const grid = text.trim().split('\n').map((line) => line.trim().split(' ').map(Number));
// TODO: call {{function}}. Print the 9 rows, or "No solution".
