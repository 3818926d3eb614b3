function count = CountBlobs(grid)
    count = 0;
    while any(grid(:))
        [row, col] = find(grid, 1);
        grid = eraseBlob(grid, row, col);
        count = count + 1;
    end
end

function grid = eraseBlob(grid, row, col)
    if row >= 1 && row <= size(grid, 1) && col >= 1 && col <= size(grid, 2) && grid(row, col) == 1
        grid(row, col) = 0;
        grid = eraseBlob(grid, row, col + 1);
        grid = eraseBlob(grid, row + 1, col);
        grid = eraseBlob(grid, row, col - 1);
        grid = eraseBlob(grid, row - 1, col);
    end
end
