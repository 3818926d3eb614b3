% {{title}}
name = '{{input_file}}';{{when:stdin}}
name = '{{input_file}}';{{when:argument}}
name = input('File: ', 's');{{when:filename-on-stdin}}
grid = dlmread(name);

% TODO: replace each 0 with a digit. Print the 9 rows, or "No solution".
% Use a recursive function, at the end of this file or in a file of its own.
