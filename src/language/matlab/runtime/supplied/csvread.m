function numbers = csvread(name, row = 0, column = 0)
% Also takes spaces between the numbers.
  numbers = gradewright_numbers(name)(row + 1:end, column + 1:end);
end
