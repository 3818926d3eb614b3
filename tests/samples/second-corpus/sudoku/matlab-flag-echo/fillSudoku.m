function [grid, solved] = fillSudoku(grid)
    [c, r] = find(grid.' == 0, 1);
    solved = isempty(r);
    if solved
        return
    end
    box = grid(r - mod(r-1,3) + (0:2), c - mod(c-1,3) + (0:2));
    for k = 1:9
        if ~any(grid(r,:) == k) && ~any(grid(:,c) == k) && ~any(box(:) == k)
            grid(r,c) = k;
            [attempt, solved] = fillSudoku(grid);
            if solved
                grid = attempt;
                return
            end
        end
    end
    grid(r,c) = 0;
end
