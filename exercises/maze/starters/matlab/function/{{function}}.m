function found = {{function}}(row, col)
    % {{title}}
    global maze
    % TODO: find a path from (row, col) to {{finish}}, mark it with {{path}}, and return whether there is one.
    % A wall is {{wall}} and an open cell is {{open}}
    % Use recursion.
    found = false;
end
