function judge = make_judge(task, student)
  places = {'blank', 'grid', 'cells'};
  judge = @(one) sudoku_fault(answer_in(task, one, call_student(task, student, one), places), one);
end

function fault = sudoku_fault(answer, one)
  fault = '';
  grid = digits_of(answer.value);
  is_complete = ~isempty(grid) && all(ismember(grid(:), 1:9));
  has_blanks = ~isempty(grid) && ~is_complete && all(ismember(grid(:), 0:9));
  is_printed = strcmp(answer.place, 'printed');
  if (says_there_is_none(answer) && ~(is_printed && is_complete)) || (has_blanks && isempty(answer.found))
    if one.is_solvable
      fault = 'it finds no solution, but there is one.';
    end
  elseif ~one.is_solvable
    fault = 'it does not say that there is no solution, and there is none.';
  elseif isempty(grid)
    fault = 'it gives no grid of 9 by 9.';
  elseif ~is_complete
    [row, column] = find(~ismember(grid, 1:9), 1);
    fault = sprintf('row %d, column %d does not hold a digit from 1 to 9.', row, column);
  elseif any(one.clues(:) > 0 & grid(:) ~= one.clues(:))
    [row, column] = find(one.clues > 0 & grid ~= one.clues, 1);
    fault = sprintf('the clue in row %d, column %d was changed.', row, column);
  else
    fault = repeated_digit(grid);
  end
end

function grid = digits_of(value)
% The 9 by 9 grid in a matrix, a row or a text, with 0 for a blank. Empty if there is none.
  if iscellstr(value) %#ok<ISCLSTR>
    value = char(value);
  end
  if ischar(value) && numel(value) ~= 81
    value = value';
    value = value(value >= '0' & value <= '9');
    value = value(max(1, end - 80):end);
  end
  if ischar(value)
    value = (value - '0') .* (value >= '1' & value <= '9');
  end
  grid = [];
  if isnumeric(value) && isequal(size(value), [9, 9])
    grid = double(value);
  elseif isnumeric(value) && isvector(value) && numel(value) == 81
    grid = reshape(double(value), 9, 9)';
  end
end

function fault = repeated_digit(grid)
  fault = '';
  for place = 1:9
    rows = 3 * floor((place - 1) / 3) + (1:3);
    columns = 3 * mod(place - 1, 3) + (1:3);
    units = {'row', grid(place, :); 'column', grid(:, place); 'box', grid(rows, columns)};
    for unit = units'
      digits = sort(unit{2}(:));
      twice = digits(diff(digits) == 0);
      if ~isempty(twice)
        fault = sprintf('%s %d has more than one %d.', unit{1}, place, twice(1));
        return
      end
    end
  end
end
