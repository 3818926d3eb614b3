% {{title}}
name = '{{input_file}}';{{when:stdin}}
name = '{{input_file}}';{{when:argument}}
name = input('File: ', 's');{{when:filename-on-stdin}}
numbers = dlmread(name);
m = numbers(1);
n = numbers(2);

% TODO: print ack(m, n), using a recursive function.
