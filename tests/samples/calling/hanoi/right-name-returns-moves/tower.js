function towerOfHanoi(n, from, via, to) {
  if (n === 0) return [];
  const move = `Move disk ${n} from ${from} to ${to}`;
  return [...towerOfHanoi(n - 1, from, to, via), move, ...towerOfHanoi(n - 1, via, from, to)];
}
