// {{title}}
const fs = require('fs');

const text = fs.readFileSync(0, 'utf8');{{when:stdin}}
const text = fs.readFileSync(process.argv[2], 'utf8');{{when:argument}}
const text = fs.readFileSync(fs.readFileSync(0, 'utf8').trim(), 'utf8');{{when:filename-on-stdin}}

// Marks a path from (row, col) to {{finish}} with {{path}}, and returns whether there is one.
// maze[row][col] is one character: {{wall}} is a wall and {{open}} is open.
function {{function}}(maze, row, col) {
  // TODO: search from this cell.
  return false;
}

const maze = text.split(/\r?\n/).filter(Boolean).map((line) => [...line]);
// TODO: find {{start}} and call {{function}} there. Print the marked maze, or "No path".
