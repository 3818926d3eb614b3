function towerOfHanoi(n, source, auxiliary, destination) {
  if (n === 0) return;
  towerOfHanoi(n - 1, source, destination, auxiliary);
  console.log(`Move disk ${n} from peg ${source} to peg ${destination}`);
  towerOfHanoi(n - 1, auxiliary, source, destination);
}

towerOfHanoi(Number(require('fs').readFileSync(0, 'utf8')), 'A', 'B', 'C');
