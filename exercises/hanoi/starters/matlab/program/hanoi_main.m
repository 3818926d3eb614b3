% {{title}}
name = '{{input_file}}';{{when:stdin}}
name = '{{input_file}}';{{when:argument}}
name = input('File: ', 's');{{when:filename-on-stdin}}
disks = str2double(fileread(name));

% TODO: print the moves that take the tower from peg {{first}} to peg {{last}}, one a line, like this:
%   {{example_move}}
% Use a recursive function, at the end of this file or in a file of its own.
