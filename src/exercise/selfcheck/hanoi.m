function judge = make_judge(task, student)
% A trial with four disks shows which pegs the function works with, and how it words a move.
  for pegs = {task.pegs, {1, 2, 3}, {0, 1, 2}}
    style = style_of(task, student, pegs{1});
    if ~isempty(style)
      judge = @(one) hanoi_fault(task, student, style, one);
      return
    end
  end
  judge = @(one) unread_fault(task, student, one);
end

function fault = unread_fault(task, student, one)
  move_lines(task, student, one, task.pegs);
  fault = 'it gives no moves that selfcheck can read. Name the two pegs of each move, one move a line.';
end

function style = style_of(task, student, pegs)
  style = [];
  trial = task.cases{1};
  trial.values(strcmp(task.operands, 'n')) = {4};
  try
    lines = move_lines(task, student, trial, pegs);
  catch
    return
  end
  % A function that is given no pegs names them itself.
  names = {cellfun(@num2str, pegs, 'UniformOutput', false)};
  if ~any(ismember(task.operands, {'from', 'via', 'to'}))
    names = [names, {{'A', 'B', 'C'}, {'1', '2', '3'}, {'0', '1', '2'}}];
  end
  for named = names
    words = move_words(lines, named{1}, []);
    columns = find(all(ismember(words, named{1}), 1));
    if numel(columns) < 2 || isempty(words)
      continue
    end
    style = struct('pegs', {pegs}, 'names', named, 'width', size(words, 2), 'columns', columns(end - 1:end));
    if ~isempty(regexpi(strjoin(lines, char(10)), '^(?!.*\<from\>.*\<to\>).*\<to\>.*\<from\>', 'once', ...
                        'lineanchors', 'dotexceptnewline'))
      style.columns = fliplr(style.columns);
    end
    % A number that counts the moves names no disk.
    numbers = str2double(words);
    is_disk = all(numbers >= 0 & numbers <= 4, 1) & any(diff(numbers, 1, 1) ~= 1, 1);
    is_disk(style.columns) = false;
    style.disk_column = find(is_disk, 1);
    if task.takes_either_order && strcmp(words{end, style.columns(2)}, named{1}{2})
      style.pegs = pegs([1, 3, 2]);
    end
    return
  end
end

function lines = move_lines(task, student, one, pegs)
  [is_peg, which] = ismember(task.operands, {'from', 'via', 'to'});
  one.values(is_peg) = pegs(which(is_peg));
  try
    call = call_student(task, student, one);
  catch failure
    % A function that prints its moves need not set the output that it declares.
    if isempty(student.outputs) || ~any(strcmp(task.result, {'printed', ''}))
      rethrow(failure);
    end
    call = call_student(task, student, one, 0);
  end
  call.outputs(cellfun(@is_one_number, call.outputs)) = [];
  answer = answer_in(task, one, call, {'list'});
  moves = answer.value;
  if ischar(moves) && size(moves, 1) == 1
    lines = strsplit(moves, char(10));
  elseif (iscell(moves) && isvector(moves) && ~all(cellfun('length', moves) == 1)) || isstruct(moves)
    lines = arrayfun(@in_words, moves(:)', 'UniformOutput', false);
  else
    lines = cellfun(@in_words, num2cell(moves, 2)', 'UniformOutput', false);
  end
end

function text = in_words(move)
  move = without_strings(move);
  if isstruct(move)
    text = in_words([fieldnames(move), struct2cell(move)]');
  elseif iscell(move)
    text = strjoin(cellfun(@in_words, move(:)', 'UniformOutput', false), ' ');
  elseif ischar(move) && numel(move) > 3
    text = move;
  elseif ischar(move)
    text = sprintf('%c ', move);
  else
    text = sprintf('%g ', move);
  end
end

function words = move_words(lines, names, width)
% The pegs and numbers of each line that names two pegs, a row each. Most such lines have `width` of them.
  pegs = strjoin(regexptranslate('escape', names), '|');
  words = regexp(lines, ['(?<!\w)(' pegs '|\d+)(?!\w)'], 'match');
  counts = cellfun('length', words);
  is_move = cellfun('length', regexp(lines, ['(?<!\w)(' pegs ')(?!\w)'])) >= 2;
  if isempty(width) && any(is_move)
    width = mode(counts(is_move));
  end
  words = vertcat(cell(0, max([width, 0])), words{is_move & ismember(counts, width)});
end

function fault = hanoi_fault(task, student, style, one)
  words = move_words(move_lines(task, student, one, style.pegs), style.names, style.width);
  [~, moves] = ismember(words(:, style.columns), style.names);
  towers = {one.disks:-1:1, [], []};
  moved = zeros(size(words, 1), 1);
  for step = 1:size(words, 1)
    [from, to] = deal(moves(step, 1), moves(step, 2));
    if from == 0 || to == 0 || from == to
      fault = sprintf('move %d does not go from one peg to another.', step);
      return
    elseif isempty(towers{from})
      fault = sprintf('move %d takes a disk from peg %s, which is empty.', step, style.names{from});
      return
    elseif ~isempty(towers{to}) && towers{to}(end) < towers{from}(end)
      fault = sprintf('move %d puts a disk on a smaller one, on peg %s.', step, style.names{to});
      return
    end
    moved(step) = towers{from}(end);
    towers{to}(end + 1) = moved(step);
    towers{from}(end) = [];
  end

  fault = '';
  if numel(towers{3}) < one.disks && ~(task.any_goal && numel(towers{2}) == one.disks)
    fault = sprintf('after its %d moves, the tower is not on peg %s.', numel(moved), style.names{3});
  elseif task.minimal && numel(moved) > 2 ^ one.disks - 1
    fault = sprintf('it takes %d moves, and %d are enough.', numel(moved), 2 ^ one.disks - 1);
  elseif ~isempty(style.disk_column)
    % Disks may be numbered from either end, and from 0 or 1.
    named = str2double(words(:, style.disk_column));
    numberings = [moved, moved - 1, one.disks + 1 - moved, one.disks - moved];
    [errors, best] = min(sum(numberings ~= named, 1));
    if errors > 0
      step = find(numberings(:, best) ~= named, 1);
      fault = sprintf('move %d names disk %d, but it moves disk %d.', step, named(step), numberings(step, best));
    end
  end
end
