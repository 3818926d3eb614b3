const n = +require('fs').readFileSync(0, 'utf8');

function* steps(disk, from, to, via) {
  if (!disk) return;
  yield* steps(disk - 1, from, via, to);
  yield { disk, from, to };
  yield* steps(disk - 1, via, to, from);
}

console.time('hanoi');
for (const step of steps(n, 'start', 'end', 'temp')) console.log(step);
console.timeEnd('hanoi');
