function found = findPath(row, col)
% FINDPATH recursive maze search
global maze
moves = [-1 0; 0 1; 1 0; 0 -1];
found = maze(row, col) == 'F';
if found, return; end
maze(row, col) = '*';
for k = 1:3
    r = row + moves(k, 1);
    c = col + moves(k, 2);
    if r >= 1 && c >= 1 && r <= size(maze, 1) && c <= size(maze, 2) && ismember(maze(r, c), '.F')
        if findPath(r, c)
            found = true;
            return
        end
    end
end
maze(row, col) = 'x';
end
