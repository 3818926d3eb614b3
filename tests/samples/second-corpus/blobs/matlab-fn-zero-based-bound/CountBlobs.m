function count = CountBlobs(grid)
    count = 0;
    [R, C] = size(grid);
    for r = 1:R
        for c = 1:C
            if grid(r,c) == 1
                grid = RemoveBlob(grid, r, c);
                count = count + 1;
            end
        end
    end
end
