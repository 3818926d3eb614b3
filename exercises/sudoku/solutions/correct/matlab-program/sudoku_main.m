[grid, solved] = fillSudoku(readmatrix('input.txt'));
if solved
    fprintf('%d %d %d %d %d %d %d %d %d\n', grid');
else
    disp('No solution')
end

function [grid, solved] = fillSudoku(grid)
    [row, col] = find(grid == 0, 1);
    solved = isempty(row);
    if solved
        return
    end
    box = grid(3 * ceil(row / 3) - (0:2), 3 * ceil(col / 3) - (0:2));
    taken = [grid(row, :), grid(:, col)', box(:)'];
    for digit = 1:9
        if ~any(taken == digit)
            grid(row, col) = digit;
            [filled, solved] = fillSudoku(grid);
            if solved
                grid = filled;
                return
            end
        end
    end
    grid(row, col) = 0;
end
