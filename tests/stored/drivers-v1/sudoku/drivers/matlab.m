% Expects: function [grid, solved] = {{function}}(grid)
[digits, solved] = gradewright_call(@{{function}}, dlmread('{{input_file}}'));
gradewright_expect(isscalar(solved) && (islogical(solved) || isnumeric(solved)));
if solved
  fprintf('%d %d %d %d %d %d %d %d %d\n', digits');
else
  disp('No solution')
end
