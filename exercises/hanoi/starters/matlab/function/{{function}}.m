function {{function}}(n, source, auxiliary, destination)
    % {{title}}
    % TODO: print the moves that take n disks from source to destination, one a line, like this:
    %   {{example_move}}
    % Use recursion.
end
