// Expects: function {{function}}(grid)
const rows = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const count = {{function}}(rows.map((row) => row.split(' ').map(Number)));
if (typeof count !== 'number') {
  throw new Complaint(`{{function}} must return the number of blobs, but returned ${count}`);
}
console.log(count);
