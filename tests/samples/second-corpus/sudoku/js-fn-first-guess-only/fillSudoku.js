function fillSudoku(grid) {
  for (let r = 0; r < 9; r++) {
    const c = grid[r].indexOf(0);
    if (c < 0) continue;
    for (let v = 1; v <= 9; v++) {
      let clash = false;
      for (let i = 0; i < 9; i++) {
        if (grid[r][i] == v || grid[i][c] == v || grid[r - r % 3 + Math.floor(i / 3)][c - c % 3 + i % 3] == v) clash = true;
      }
      if (!clash) {
        grid[r][c] = v;
        return fillSudoku(grid);
      }
    }
    return false;
  }
  return true;
}
