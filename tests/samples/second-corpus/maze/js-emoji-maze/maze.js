const rl = require('readline').createInterface({ input: process.stdin });
const maze = [];
const ICON = { '#': '⬛', '.': '⬜', v: '⬜', '*': '🟩', S: '🐭', F: '🧀' };
function hunt(r, c) {
  return [[0, 1], [1, 0], [0, -1], [-1, 0]].some(([a, b]) => {
    const cell = (maze[r + a] || [])[c + b];
    if (cell === 'F') return true;
    if (cell !== '.') return false;
    maze[r + a][c + b] = 'v';
    if (!hunt(r + a, c + b)) return false;
    maze[r + a][c + b] = '*';
    return true;
  });
}
rl.on('line', l => maze.push([...l])).on('close', () => {
  const r = maze.findIndex(x => x.includes('S'));
  if (hunt(r, maze[r].indexOf('S'))) maze.forEach(x => console.log(x.map(c => ICON[c]).join('')));
  else console.log('❌ no cheese today');
});
