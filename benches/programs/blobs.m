1;
function grid = floodSTUDENT(grid, r, c)
    if r < 1 || c < 1 || r > size(grid, 1) || c > size(grid, 2) || grid(r, c) == 0
        return
    end
    grid(r, c) = 0;
    grid = floodSTUDENT(grid, r, c + 1);
    grid = floodSTUDENT(grid, r + 1, c);
    grid = floodSTUDENT(grid, r, c - 1);
    grid = floodSTUDENT(grid, r - 1, c);
end

grid = dlmread('input.txt');
count = 0;
for r = 1:size(grid, 1)
    for c = 1:size(grid, 2)
        if grid(r, c) == 1
            count = count + 1;
            grid = floodSTUDENT(grid, r, c);
        end
    end
end
fprintf('%d\n', count);
