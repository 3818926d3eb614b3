function count = CountBlobs(grid)
count = 0
for j = 1:size(grid, 2)
    for i = 1:size(grid, 1)
        if grid(i, j) == 1
            count = count + 1
            grid = zap(grid, i, j);
        end
    end
end
end

function g = zap(g, i, j)
try
    here = g(i, j);
catch
    return
end
if here == 1
    g(i, j) = 0;
    g = zap(g, i + 1, j); g = zap(g, i - 1, j);
    g = zap(g, i, j + 1); g = zap(g, i, j - 1);
end
end
