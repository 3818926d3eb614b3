// Expects: function {{function}}(m, n)
const [m, n] = require('fs').readFileSync(0, 'utf8').trim().split(' ').map(Number);
console.log(String({{function}}(m, n)));
