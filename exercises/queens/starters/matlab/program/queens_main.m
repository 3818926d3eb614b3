% {{title}}
name = '{{input_file}}';{{when:stdin}}
name = '{{input_file}}';{{when:argument}}
name = input('File: ', 's');{{when:filename-on-stdin}}
numbers = dlmread(name);
n = numbers(1);

% TODO: print each row's queen's column, or "No solution". Use a recursive function.
