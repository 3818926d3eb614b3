const AROUND = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];
const burn = (g, r, c) => {
  if (g[r]?.[c] !== 1) return false;
  g[r][c] = 0;
  for (const [a, b] of AROUND) burn(g, r + a, c + b);
  return true;
};
export const countBlobs = grid => {
  let n = 0;
  grid.forEach((row, r) => row.forEach((_, c) => { if (burn(grid, r, c)) n++; }));
  return n;
};
