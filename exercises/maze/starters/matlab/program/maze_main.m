% {{title}}
name = '{{input_file}}';{{when:stdin}}
name = '{{input_file}}';{{when:argument}}
name = input('File: ', 's');{{when:filename-on-stdin}}
global maze
maze = char(splitlines(strtrim(fileread(name))));
[row, col] = find(maze == '{{start}}');

% TODO: find a path from {{start}} to {{finish}}. Print the maze with {{path}} on the path, or "No path".
% Use a recursive function, at the end of this file or in a file of its own.
