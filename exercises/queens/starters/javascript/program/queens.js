// {{title}}
const fs = require('fs');

const text = fs.readFileSync(0, 'utf8');{{when:stdin}}
const text = fs.readFileSync(process.argv[2], 'utf8');{{when:argument}}
const text = fs.readFileSync(fs.readFileSync(0, 'utf8').trim(), 'utf8');{{when:filename-on-stdin}}
const [n] = text.trim().split(/\s+/).map(Number);

// TODO: print each row's queen's column, or "No solution". Use a recursive function.
