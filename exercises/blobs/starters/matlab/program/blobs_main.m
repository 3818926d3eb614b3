% {{title}}
name = '{{input_file}}';{{when:stdin}}
name = '{{input_file}}';{{when:argument}}
name = input('File: ', 's');{{when:filename-on-stdin}}
grid = dlmread(name);

% TODO: print how many blobs of 1s the grid has.
% {{joining_rule}}
% Use a recursive function, at the end of this file or in a file of its own.
