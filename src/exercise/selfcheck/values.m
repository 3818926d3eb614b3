function judge = make_judge(task, student)
  judge = @(one) value_fault(task, student, one);
end

function fault = value_fault(task, student, one)
  fault = '';
  try
    call = call_student(task, student, one);
  catch failure
    if one.raises && strcmp(failure.identifier, 'selfcheck:student')
      return
    end
    rethrow(failure);
  end
  if one.raises
    fault = 'it should raise an error, and does not.';
    return
  elseif strcmp(task.result, 'printed')
    if ~isequal(regexp(call.printed, '\S+', 'match'), regexp(one.printed, '\S+', 'match'))
      fault = sprintf('it printed %s, but it should print %s', strtrim(call.printed), one.printed);
    end
    return
  end
  % A caller takes as many outputs as it wants: the first, or all of them.
  answers = {call.outputs};
  if ~isempty(call.outputs)
    answers = [call.outputs(1), answers(numel(call.outputs) > 1)];
  end
  if ~any(strcmp(task.result, {'returned', ''}))
    answers = call.after(strcmp(task.operands, task.result));
  end
  answers = cellfun(@as_nested_cells, answers, 'UniformOutput', false);
  if ~any(cellfun(@(answer) is_same_value(one.returns, answer, task.tolerance), answers))
    fault = sprintf('it gave %s, but it should give %s.', value_text(answers{1}), value_text(one.returns));
  end
end

function value = as_nested_cells(value)
% Every list becomes a row of cells, and a matrix a list of its rows. A map becomes its keys and its items.
  value = without_strings(value);
  if isa(value, 'containers.Map')
    names = cellfun(@num2str, keys(value), 'UniformOutput', false);
    value = struct('keys', {names}, 'items', {as_nested_cells(values(value))});
  elseif isstruct(value) && isscalar(value)
    value = struct('keys', {fieldnames(value)'}, 'items', {as_nested_cells(struct2cell(value))});
  elseif isempty(value)
    value = {};
  elseif size(value, 1) > 1 && (ischar(value) || ~isvector(value))
    value = arrayfun(@(row) as_nested_cells(value(row, :)), 1:size(value, 1), 'UniformOutput', false);
  elseif iscell(value)
    value = cellfun(@as_nested_cells, value(:)', 'UniformOutput', false);
  elseif ~ischar(value) && ~isscalar(value)
    value = arrayfun(@as_nested_cells, value(:)', 'UniformOutput', false);
  end
end

function is_same = is_same_value(wanted, got, tolerance)
  if iscell(wanted) && iscell(got) && numel(wanted) == numel(got)
    is_same = all(cellfun(@(a, b) is_same_value(a, b, tolerance), wanted, got));
  elseif iscell(wanted)
    % MATLAB does not tell a list of one item from that item.
    is_same = isscalar(wanted) && is_same_value(wanted{1}, got, tolerance);
  elseif isfield(wanted, 'members')
    is_same = has_same_members(wanted.members, got, tolerance);
  elseif isstruct(wanted)
    is_same = isstruct(got) && isequal(sort(wanted.keys(:)), sort(got.keys(:)));
    if is_same
      [~, order] = ismember(wanted.keys, got.keys);
      is_same = is_same_value(wanted.items, reshape(got.items(order), size(wanted.items)), tolerance);
    end
  elseif ischar(wanted)
    is_same = ischar(got) && strcmp(wanted, got);
  elseif islogical(wanted)
    is_same = is_one_number(got) && got == wanted;
  else
    if ~isempty(tolerance)
      allowed = tolerance * max(1, abs(wanted));
    else
      % The last digits of a fraction depend on the order of the sums.
      allowed = 1e-9 * abs(wanted) * (wanted ~= fix(wanted));
    end
    is_same = isnumeric(got) && abs(double(got) - wanted) <= allowed;
  end
end

function is_same = has_same_members(wanted, got, tolerance)
  if ~iscell(got)
    got = {got};
  end
  is_same = numel(wanted) == numel(got);
  for member = wanted
    place = find(cellfun(@(item) is_same_value(member{1}, item, tolerance), got), 1);
    is_same = is_same && ~isempty(place);
    got(place) = [];
  end
end

function text = value_text(value)
  if iscell(value)
    text = ['[' strjoin(cellfun(@value_text, value, 'UniformOutput', false), ', ') ']'];
  elseif isfield(value, 'members')
    text = [value_text(value.members) ' in any order'];
  elseif isstruct(value)
    entry = @(key, item) [key ': ' value_text(item)];
    text = ['{' strjoin(cellfun(entry, value.keys(:)', value.items(:)', 'UniformOutput', false), ', ') '}'];
  elseif ischar(value)
    text = ['''' value ''''];
  elseif is_one_number(value)
    text = mat2str(value);
  else
    text = ['a ' class(value)];
  end
end
