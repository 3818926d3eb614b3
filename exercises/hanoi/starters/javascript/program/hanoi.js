// {{title}}
const fs = require('fs');

const text = fs.readFileSync(0, 'utf8');{{when:stdin}}
const text = fs.readFileSync(process.argv[2], 'utf8');{{when:argument}}
const text = fs.readFileSync(fs.readFileSync(0, 'utf8').trim(), 'utf8');{{when:filename-on-stdin}}

// Prints the moves that take n disks from source to destination, one a line, like this:
// {{example_move}}
function {{function}}(n, source, auxiliary, destination) {
  // TODO: print the moves.
}

const n = Number(text);
{{function}}(n, '{{first}}', '{{spare}}', '{{last}}');
