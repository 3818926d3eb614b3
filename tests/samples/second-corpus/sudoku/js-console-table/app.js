const board = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split('\n').map(l => l.split(' ').map(Number));

const free = (r, c, v) => board.every((row, i) => row.every((x, j) =>
  x !== v || (i !== r && j !== c && (~~(i / 3) !== ~~(r / 3) || ~~(j / 3) !== ~~(c / 3)))));

function solve(p = 0) {
  if (p > 80) return true;
  const r = ~~(p / 9), c = p % 9;
  if (board[r][c]) return solve(p + 1);
  for (let v = 1; v <= 9; v++) {
    if (!free(r, c, v)) continue;
    board[r][c] = v;
    if (solve(p + 1)) return true;
    board[r][c] = 0;
  }
  return false;
}

console.table(board);
if (solve()) console.table(board);
else console.log('❌ This board has no valid answer');
