function [grid, solved] = fillSudoku(grid)
solved = true;
[c, r] = find(grid' == 0, 1);
if isempty(r), return; end
rows = floor((r-1)/3)*3 + (1:3);
cols = floor((c-1)/3)*3 + (1:3);
for n = 1:9
    if any(grid(r,:) == n), continue; end
    if any(grid(:,c) == n), continue; end
    if any(grid(rows,cols) == n), continue; end
    next = grid;
    next(r,c) = n;
    [next, solved] = fillSudoku(next);
    if solved
        grid = next;
        return
    end
end
solved = false;
end
