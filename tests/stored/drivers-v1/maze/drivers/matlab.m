% Expects: function found = {{function}}(row, col)
global maze
original = char(regexp(fileread('{{input_file}}'), '[^\n]+', 'match'));
maze = original;
[row, col] = find(maze == '{{start}}');
found = gradewright_call(@{{function}}, row, col);
gradewright_expect(isscalar(found) && (islogical(found) || isnumeric(found)));
if found
  marks = maze(1:size(original, 1), 1:size(original, 2));
  is_marked = marks ~= original & (marks == '{{path}}' | marks == '*');
  original(is_marked & original ~= '{{start}}' & original ~= '{{finish}}') = '{{path}}';
  disp(original)
else
  disp('No path')
end
