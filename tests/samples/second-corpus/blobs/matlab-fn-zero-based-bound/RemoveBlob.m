function grid = RemoveBlob(grid, r, c)
    if r < 0 || c < 0 || r > size(grid,1) || c > size(grid,2) || grid(r,c) == 0
        return
    end
    grid(r,c) = 0;
    grid = RemoveBlob(grid, r-1, c);
    grid = RemoveBlob(grid, r+1, c);
    grid = RemoveBlob(grid, r, c-1);
    grid = RemoveBlob(grid, r, c+1);
end
