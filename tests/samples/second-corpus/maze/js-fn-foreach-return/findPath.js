function findPath(maze, row, col) {
  if (row < 0 || col < 0 || row >= maze.length || col >= maze[0].length) return false;
  if (maze[row][col] === 'F') return true;
  if (!'S.'.includes(maze[row][col])) return false;
  maze[row][col] = '*';
  [[0, 1], [1, 0], [0, -1], [-1, 0]].forEach(([dr, dc]) => {
    if (findPath(maze, row + dr, col + dc)) return true;
  });
  maze[row][col] = 'x';
  return false;
}
module.exports = { findPath };
