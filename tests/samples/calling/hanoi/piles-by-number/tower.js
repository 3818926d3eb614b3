function carry(n, from, to, via, piles) {
  if (n === 0) return;
  carry(n - 1, from, via, to, piles);
  piles[to].push(piles[from].pop());
  console.log(`${from} -> ${to}`);
  carry(n - 1, via, to, from, piles);
}

carry(2, 0, 2, 1, [[2, 1], [], []]);
