function count = {{function}}(grid)
    % {{title}}
    % TODO: return how many blobs of 1s the grid has.
    % {{joining_rule}}
    % Use recursion.
    count = 0;
end
