const fs = require('fs');
console.time('blobs');
const grid = fs.readFileSync('/dev/stdin', 'utf8').trim().split('\n').map(l => l.split(' ').map(Number));
function area(y, x) {
  if (!grid[y] || grid[y][x] !== 1) return 0;
  grid[y][x] = -1;
  return 1 + area(y + 1, x) + area(y - 1, x) + area(y, x + 1) + area(y, x - 1);
}
const areas = grid.flatMap((row, y) => row.map((_, x) => area(y, x))).filter(Boolean);
console.log({ width: grid[0].length, height: grid.length, numBlobs: areas.length, biggestBlob: Math.max(0, ...areas), singleCellBlobs: areas.filter(a => a === 1).length });
console.timeEnd('blobs');
