const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const seen = {};
const search = (row, col) => {
  const ch = lines[row]?.[col];
  if (!ch || ch === '#' || seen[[row, col]]) return null;
  seen[[row, col]] = true;
  if (ch === 'F') return [{ col, row }];
  const rest = search(row, col - 1) || search(row - 1, col) || search(row, col + 1) || search(row + 1, col);
  return rest && [{ col, row }, ...rest];
};
const row = lines.findIndex(l => l.includes('S'));
const path = search(row, lines[row].indexOf('S'));
console.log(JSON.stringify({ found: path !== null, path: path || [] }, null, 2));
