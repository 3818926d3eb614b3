// Expects: function {{function}}(grid)
const rows = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const grid = rows.map((row) => row.split(' ').map(Number));
console.log({{function}}(grid) ? grid.map((row) => row.join(' ')).join('\n') : 'No solution');
