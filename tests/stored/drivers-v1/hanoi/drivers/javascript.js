// Expects: function {{function}}(n, source, auxiliary, destination)
const disks = Number(require('fs').readFileSync(0, 'utf8'));
const choices = [['{{first}}', '{{spare}}', '{{last}}'], [1, 2, 3], [0, 1, 2]].map(([first, spare, last]) =>
  {{last_peg_last}} ? [first, spare, last] : [first, last, spare]);
const pegs = choices.find((choice) => accepts(2, ...choice)) || choices[0];
{{function}}(disks, ...pegs);
