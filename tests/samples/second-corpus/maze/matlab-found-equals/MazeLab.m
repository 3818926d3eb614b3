%% Lab 7 - maze
clc, clear
fid = fopen('input.txt');
C = textscan(fid, '%s');
fclose(fid);
maze = char(C{1})
[r, c] = find(maze == 'S');
[found, maze] = solveIt(maze, r, c);
maze(maze == '?') = '.';
maze
found
% imagesc(maze)

function [ok, m] = solveIt(m, r, c)
    ok = false;
    if r < 1 | c < 1 | r > size(m, 1) | c > size(m, 2), return, end
    if m(r, c) == 'F', ok = true; return, end
    if ~any(m(r, c) == 'S.'), return, end
    m(r, c) = '?';
    [ok, m] = solveIt(m, r + 1, c);
    if ~ok, [ok, m] = solveIt(m, r, c + 1); end
    if ~ok, [ok, m] = solveIt(m, r - 1, c); end
    if ~ok, [ok, m] = solveIt(m, r, c - 1); end
    if ok, m(r, c) = '+'; end
end
