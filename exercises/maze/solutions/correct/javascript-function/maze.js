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
