function [grid, solved] = {{function}}(grid)
    % {{title}}
    % TODO: replace each 0 in the grid with a digit, and set solved to whether that can be done.
    % Use recursion.
    solved = false;
end
