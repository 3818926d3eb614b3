function found = findPath(row, col)
    global maze
    if row < 1 || row > size(maze, 1) || col < 1 || col > size(maze, 2)
        found = false;
    elseif maze(row, col) ~= '.' && maze(row, col) ~= 'S'
        found = maze(row, col) == 'F';
    else
        maze(row, col) = '*';
        found = findPath(row, col + 1) || findPath(row + 1, col) || ...
                findPath(row, col - 1) || findPath(row - 1, col);
        if ~found
            maze(row, col) = 'x';
        end
    end
end
