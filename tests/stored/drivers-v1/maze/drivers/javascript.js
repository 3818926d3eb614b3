// Expects: function {{function}}(maze, row, col)
const rows = require('fs').readFileSync(0, 'utf8').split('\n').slice(0, -1);
const maze = rows.map((row) => [...row]);
const start = rows.findIndex((row) => row.includes('{{start}}'));

function shown(before, after) {
  const isMarked = after !== before && (after === '{{path}}' || after === '*');
  return isMarked && before !== '{{start}}' && before !== '{{finish}}' ? '{{path}}' : before;
}

if ({{function}}(maze, start, rows[start].indexOf('{{start}}'))) {
  console.log(rows.map((row, r) => [...row].map((cell, c) => shown(cell, (maze[r] || [])[c])).join('')).join('\n'));
} else {
  console.log('No path');
}
