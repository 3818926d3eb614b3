process.stdin.on('data', function (d) {
  var n = parseInt(d);
  console.log('Solving for ' + n + ' disks...');
  play(n, 'A', 'B', 'C');
});

function play(n, a, b, c) {
  if (n == 1) return console.log('🟠 ' + a + ' ➡️ ' + c);
  play(n - 1, a, c, b);
  console.log('🟠 ' + a + ' ➡️ ' + b);
  play(n - 1, b, a, c);
}
