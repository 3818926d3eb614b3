function judge = make_judge(task, student)
  places = {'list', 'blank', 'grid', 'cells', 'visited'};
  judge = @(one) maze_fault(task, answer_in(task, one, call_student(task, student, one), places), one);
end

function fault = maze_fault(task, answer, one)
  fault = '';
  [cells, marks] = path_in(task, answer, one);
  distances = steps_from(one.start, one.open);
  fewest = distances(one.finish(1), one.finish(2));
  % With no true or false to go by, marks that do not join the ends are what a search leaves when it fails.
  gives_up = isempty(answer.found) && ~isempty(marks) && ~joins_the_ends(marks, one);
  if says_there_is_none(answer) || (gives_up && isinf(fewest))
    if ~isinf(fewest)
      fault = 'it finds no path, but there is one.';
    end
    return
  elseif isinf(fewest)
    fault = 'it does not say that there is no path, and there is none.';
    return
  elseif ~isempty(marks)
    fault = marks_fault(marks, one);
    steps = nnz(marks) + 1;
  elseif ~isempty(cells)
    [fault, steps] = walk_fault(cells, one);
  else
    fault = 'it gives no path that selfcheck can read: no marked grid, cells or directions.';
  end
  if isempty(fault) && task.shortest && steps > fewest
    fault = sprintf('its path takes %d steps, and the shortest takes %d.', steps, fewest);
  end
end

function [cells, marks] = path_in(task, answer, one)
% A path is either rows and columns in order, or marks on a grid, not counting its two ends.
  [cells, marks, value] = deal([], [], answer.value);
  if isstruct(value)
    value = cellfun(@(item) cell2mat(struct2cell(item))', num2cell(value), 'UniformOutput', false);
  end
  if iscell(value) && all(cellfun(@(item) isnumeric(item) && numel(item) == 2, value(:)))
    value = reshape([value{:}], 2, [])';
  elseif iscellstr(value) %#ok<ISCLSTR>
    value = sprintf('%s\n', value{:});
  end
  is_a_grid = ismember(answer.place, {'grid', 'cells', 'visited', 'blank'});
  if isvector(value) && numel(value) == numel(one.open) && (is_a_grid || ~isvector(one.open))
    value = reshape(value, fliplr(size(one.open)))';
  elseif ischar(value) && size(value, 1) == 1
    value = path_in_text(task, value, one);
  end
  is_pairs = isnumeric(value) && size(value, 2) == 2 && ~is_a_grid;
  if is_pairs && (~isequal(size(value), size(one.open)) || all(sum(abs(diff(value, 1, 1)), 2) == 1))
    cells = double(value) + 1 - task.base;
  elseif (ischar(value) || isnumeric(value) || islogical(value)) && all(size(value) >= size(one.open))
    marks = marks_on(task, value(1:size(one.open, 1), 1:size(one.open, 2)), answer.place, one);
  end
end

function value = path_in_text(task, text, one)
% The last drawing of the maze, or else the directions or the pairs of numbers.
  [height, width] = size(one.open);
  lines = strsplit(text, char(10));
  packed = cellfun('length', lines) == width;
  lines(~packed) = regexprep(lines(~packed), '[\s,]', '');
  fits = cellfun('length', lines) == width;
  last = find(conv(double(fits), ones(1, height)) == height, 1, 'last');
  words = regexp(lower(text), '\<(up|down|left|right|north|south|east|west)\>', 'match');
  letters = upper(regexprep(text, '[\s,]', ''));
  if ~isempty(words)
    letters = upper(cellfun(@(word) word(1), words));
  end
  pairs = regexp(text, '(\d+)[ ,]+(\d+)', 'tokens');
  value = [];
  if ~isempty(letters) && all(ismember(letters, 'UDLRNSWE'))
    steps = [-1, 0; 1, 0; 0, -1; 0, 1];
    [~, which] = ismember(letters, 'UDLRNSWE');
    value = cumsum([one.start - 1 + task.base; steps(mod(which - 1, 4) + 1, :)], 1);
  elseif ~isempty(last)
    value = char(lines(last - height + 1:last));
    if ~ischar(one.grid)
      value = value - '0';
    end
  elseif ~isempty(pairs)
    value = str2double(vertcat(pairs{:}));
  end
end

function marks = marks_on(task, grid, place, one)
  is_inner = true(size(grid));
  is_inner(sub2ind(size(grid), [one.start(1), one.finish(1)], [one.start(2), one.finish(2)])) = false;
  walls_show = any(~one.open(:)) && isequal(grid(~one.open), one.grid(~one.open)) && all(one.grid(~one.open));
  has_new_symbol = ~all(ismember(grid(:), [0, 1]));
  is_mask = ismember(place, {'visited', 'blank'}) || ...
            (ismember(place, {'returned', 'printed'}) && ~walls_show && ~has_new_symbol);
  if is_mask
    marks = is_inner & grid ~= 0;
  elseif ~isempty(task.path_symbols)
    marks = is_inner & ismember(double(grid), double([task.path_symbols{:}])) & grid ~= one.grid;
  else
    % The path's symbol is the new one that runs from the start to the finish. One for dead ends does not.
    marks = false(size(grid));
    for symbol = reshape(setdiff(double(grid(is_inner)), double(one.grid(:))), 1, [])
      bearers = is_inner & grid == symbol;
      if ~any(marks(:)) || (joins_the_ends(bearers, one) && ~joins_the_ends(marks, one))
        marks = bearers;
      end
    end
  end
end

function distances = steps_from(start, allowed)
  distances = inf(size(allowed));
  reached = false(size(allowed));
  reached(start(1), start(2)) = true;
  steps = 0;
  while any(reached(:))
    distances(reached) = steps;
    reached = sides_touching(reached) > 0 & allowed & isinf(distances);
    steps = steps + 1;
  end
end

function counts = sides_touching(cells)
  counts = conv2(double(cells), [0, 1, 0; 1, 0, 1; 0, 1, 0], 'same');
end

function joins = joins_the_ends(marks, one)
  marks(one.finish(1), one.finish(2)) = true;
  distances = steps_from(one.start, marks);
  joins = ~isinf(distances(one.finish(1), one.finish(2)));
end

function fault = marks_fault(marks, one)
  fault = '';
  inside = marks;
  inside(one.start(1), one.start(2)) = true;
  inside(one.finish(1), one.finish(2)) = true;
  [wall_row, wall_column] = find(marks & ~one.open, 1);
  [row, column] = find(marks & (sides_touching(inside) < 2 | isinf(steps_from(one.start, inside))), 1);
  if ~isempty(wall_row)
    fault = sprintf('its path goes through the wall at row %d, column %d.', wall_row, wall_column);
  elseif ~joins_the_ends(marks, one)
    fault = 'its marks do not join the start to the finish by steps up, down, left and right.';
  elseif ~isempty(row)
    fault = sprintf('row %d, column %d is marked as the path, but leads nowhere.', row, column);
  elseif ~is_one_walk(marks, one)
    fault = 'selfcheck finds no single walk through all its marks. Is a dead end still marked?';
  end
end

function is_walk = is_one_walk(marks, one)
% Tries walks with each order of the four directions. A search's own order finds its path at once.
  framed = false(size(marks) + 2);
  framed(2:end - 1, 2:end - 1) = marks;
  height = size(framed, 1);
  ends = [one.start; one.finish] * [1; height] + 1;
  total = nnz(marks);
  for spare_steps = [0, 2000]
    for order = perms([-1, 1, -height, height])'
      [left, walk, tried, budget] = deal(framed, ends(1), 0, total + spare_steps);
      while ~isempty(walk) && budget >= 0
        if numel(walk) == total + 1 && any(walk(end) + order == ends(2))
          is_walk = true;
          return
        end
        next = tried(end) + find(left(walk(end) + order(tried(end) + 1:end)), 1);
        budget = budget - 1;
        if isempty(next)
          left(walk(end)) = true;
          [walk, tried] = deal(walk(1:end - 1), tried(1:end - 1));
        else
          [walk, tried] = deal([walk, walk(end) + order(next)], [tried(1:end - 1), next, 0]);
          left(walk(end)) = false;
        end
      end
    end
  end
  is_walk = false;
end

function [fault, steps] = walk_fault(cells, one)
% The list may run either way, and may leave out the start and the finish.
  fault = '';
  distance = @(a, b) sum(abs(a - b));
  forwards = distance(cells(1, :), one.start) + distance(cells(end, :), one.finish);
  if distance(cells(end, :), one.start) + distance(cells(1, :), one.finish) < forwards
    cells = flipud(cells);
  end
  if ~isequal(cells(1, :), one.start)
    cells = [one.start; cells];
  end
  if ~isequal(cells(end, :), one.finish)
    cells = [cells; one.finish];
  end
  steps = size(cells, 1) - 1;
  for step = 1:steps
    to = cells(step + 1, :);
    if any(to < 1 | to > size(one.open) | to ~= fix(to))
      fault = sprintf('its path leaves the maze, at row %g, column %g.', to);
    elseif distance(cells(step, :), to) ~= 1
      fault = sprintf('its path jumps from row %d, column %d to row %d, column %d.', cells(step, :), to);
    elseif ~one.open(to(1), to(2))
      fault = sprintf('its path goes through the wall at row %d, column %d.', to);
    elseif any(cells(1:step, 1) == to(1) & cells(1:step, 2) == to(2))
      fault = sprintf('its path comes to row %d, column %d twice.', to);
    end
    if ~isempty(fault)
      return
    end
  end
end
