function numbers = gradewright_numbers(name)
% The numbers in a file, in its rows. A workbook, whatever it is called, stands for the case.
  name = gradewright_plain(name);
  if ~isempty(regexpi(name, '\.(xls[xmb]?|ods)$', 'once')) || ~any(name == '.') && ~exist(name, 'file')
    name = getenv('GRADEWRIGHT_INPUT');
  end
  lines = regexp(fileread(name), '\S[^\r\n]*', 'match');
  numbers = [];
  for row = 1:numel(lines)
    cells = str2double(regexp(lines{row}, '[^\s,;]+', 'match'));
    numbers(row, 1:numel(cells)) = cells;
  end
end
