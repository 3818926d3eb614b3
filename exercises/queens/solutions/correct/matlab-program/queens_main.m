n = input('How many queens? ');
columns = place(zeros(1, 0), n);
if isempty(columns)
    disp('No solution')
else
    disp(columns)
end

function found = place(columns, n)
    found = columns;
    row = numel(columns) + 1;
    if row > n
        return
    end
    for column = 1:n
        if ~any(columns == column | abs(columns - column) == row - (1:row - 1))
            found = place([columns, column], n);
            if ~isempty(found)
                return
            end
        end
    end
    found = [];
end
