% Expects: function {{function}}(n, source, auxiliary, destination)
disks = str2double(fgetl(stdin));
pegs = {'{{first}}', '{{spare}}', '{{last}}'};
% A function that prints its pegs with %d, or looks them up, takes numbers.
takes_letters = any(gradewright_trial(@{{function}}, 1, 'Q', 'Q', 'Q') == 'Q');
if ~takes_letters && ~isempty(gradewright_trial(@{{function}}, 1, 1, 2, 3))
  pegs = {1, 2, 3};
end
if '{{last_peg_last}}' == '0'
  pegs = pegs([1 3 2]);
end
gradewright_call(@{{function}}, disks, pegs{:});
