// One start of node, and a context for each case. Arguments: the program, then the inputs.
'use strict';

const fs = require('fs');
const vm = require('vm');

const [program, ...cases] = process.argv.slice(2);
const script = new vm.Script(fs.readFileSync(program, 'utf8'));
for (const file of cases) {
  let printed = '';
  const context = vm.createContext(vm.constants?.DONT_CONTEXTIFY ?? {});
  context.require = () => ({ readFileSync: () => fs.readFileSync(file, 'utf8') });
  context.console = { log: (line) => (printed += `${line}\n`) };
  script.runInContext(context);
  fs.writeSync(1, printed);
}
