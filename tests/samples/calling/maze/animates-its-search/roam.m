function [maze, found] = roam(maze, p, q)
found = false;
if any(p < 1) || any(p > size(maze)) || maze(p(1), p(2)) ~= 0
    return
end
maze(p(1), p(2)) = 2;
imagesc(maze);
found = all(p == q);
for step = [0 1; 1 0; 0 -1; -1 0]'
    if ~found
        [maze, found] = roam(maze, p + step', q);
    end
end
if ~found
    maze(p(1), p(2)) = 3;
end
end
