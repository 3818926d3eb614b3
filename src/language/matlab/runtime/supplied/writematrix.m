function writematrix(numbers, name = 'matrix.txt', varargin)
  delimiter = ',';
  at = find(strcmpi(varargin, 'Delimiter'), 1);
  if at
    delimiter = regexprep(varargin{at + 1}, {'space', 'tab', 'comma', 'semi', 'bar'}, {' ', "\t", ',', ';', '|'});
  end
  dlmwrite(gradewright_plain(name), numbers, delimiter);
end
