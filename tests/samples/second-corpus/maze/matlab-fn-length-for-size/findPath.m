function found = findPath(row, col)
global maze
n = length(maze);
found = 0;
if row < 1 || col < 1 || row > n || col > n
    return;
elseif maze(row, col) == 'F'
    found = 1;
elseif maze(row, col) == '.' || maze(row, col) == 'S'
    maze(row, col) = '*';
    found = findPath(row, col+1) || findPath(row+1, col) || findPath(row, col-1) || findPath(row-1, col);
    if found == 0
        maze(row, col) = 'o';
    end
end
