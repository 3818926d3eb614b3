// {{title}}
const fs = require('fs');

const text = fs.readFileSync(0, 'utf8');{{when:stdin}}
const text = fs.readFileSync(process.argv[2], 'utf8');{{when:argument}}
const text = fs.readFileSync(fs.readFileSync(0, 'utf8').trim(), 'utf8');{{when:filename-on-stdin}}

// Returns how many blobs of 1s the grid has. grid[row][col] is 0 or 1.
// {{joining_rule}}
function {{function}}(grid) {
  // TODO: count the blobs, with a recursive helper.
  return 0;
}

const grid = text.trim().split('\n').map((line) => line.trim().split(' ').map(Number));
console.log({{function}}(grid));
