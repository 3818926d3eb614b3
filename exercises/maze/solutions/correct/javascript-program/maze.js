function findPath(maze, row, col) {
  const cell = maze[row] && maze[row][col];
  if (cell === 'F') return true;
  if (cell !== 'S' && cell !== '.') return false;
  maze[row][col] = '*';
  for (const [down, right] of [[0, 1], [1, 0], [0, -1], [-1, 0]]) {
    if (findPath(maze, row + down, col + right)) return true;
  }
  maze[row][col] = 'x';
  return false;
}

const maze = require('fs').readFileSync(0, 'utf8').trim().split('\n').map((line) => [...line]);
const row = maze.findIndex((cells) => cells.includes('S'));
const col = maze[row].indexOf('S');
if (findPath(maze, row, col)) {
  maze[row][col] = 'S';
  for (const cells of maze) console.log(cells.join('').replace(/x/g, '.'));
} else {
  console.log('No path');
}
