function call = call_student(task, student, one, output_count)
% Makes one call from a fresh state. `call` has its `outputs`, what it `printed`, and each value `after` it.
% An error in the student's code comes out as the error selfcheck:student.
  if nargin < 4
    output_count = numel(student.outputs);
  end
  clear('global');
  clear_functions([student.files, {'selfcheck_copy'}]);
  values = one.values;
  for place = find(strcmp(task.operands, 'file'))
    values{place} = fullfile(student.scratch, values{place});
    write_text(values{place}, one.input);
  end
  globals = find(strcmp(task.targets, 'state'));
  for place = globals
    set_global(task.variables{place}, values{place});
  end

  given = values(strcmp(task.targets, 'parameter'));
  object = [];
  try
    if student.is_local
      target = feval('selfcheck_copy');
    elseif student.is_static
      target = str2func(['@(varargin) ' student.class '.' student.name '(varargin{:})']);
    else
      target = student.name;
    end
    if ~isempty(student.class) && ~student.is_static
      made = call_quietly(student.class, values(strcmp(task.targets, 'constructor')), 1);
      object = made{1};
      for place = globals(ismember(task.variables(globals), fieldnames(fields_of(object))))
        object.(task.variables{place}) = values{place};
      end
      given = [{object}, given];
    end
    [call.outputs, call.printed] = call_quietly(target, given, output_count);
  catch failure
    error('selfcheck:student', 'it stopped with an error%s: %s', place_of(failure, student), failure.message);
  end

  % A method of a value class returns the object that it has changed.
  names = student.outputs(1:output_count);
  is_object = cellfun(@(output) isobject(object) && isa(output, class(object)), call.outputs);
  if any(is_object)
    object = call.outputs{find(is_object, 1)};
  end
  call.outputs(is_object) = [];
  names(is_object) = [];

  call.after = values;
  for place = globals
    call.after{place} = get_global(task.variables{place});
  end
  if isobject(object)
    call.after = read_fields(task, fields_of(object), call.after);
  end
  % MATLAB passes by value, so a changed argument is the output of its name, or else the first array.
  parameters = find(strcmp(task.targets, 'parameter'));
  result = find(strcmp(task.operands(parameters), task.result), 1);
  if ~isempty(result)
    name = student.inputs(min(end, result + isobject(object)));
    output = [find(strcmp(names, name{1})), find(~cellfun(@is_one_number, call.outputs))];
    if ~isempty(output)
      call.after{parameters(result)} = call.outputs{output(1)};
      call.outputs(output(1)) = [];
    end
  end
end

function [outputs, printed] = call_quietly(target, given, count) %#ok<INUSL>
  outputs = cell(1, count);
  if count == 0
    printed = evalc('feval(target, given{:});');
  else
    printed = evalc('[outputs{:}] = feval(target, given{:});');
  end
end

function clear_functions(selfcheck_names)
  clear(selfcheck_names{:});
end

function set_global(selfcheck_name, selfcheck_value) %#ok<INUSD>
  eval(['global ' selfcheck_name '; ' selfcheck_name ' = selfcheck_value;']);
end

function selfcheck_value = get_global(selfcheck_name) %#ok<STOUT>
  eval(['global ' selfcheck_name '; selfcheck_value = ' selfcheck_name ';']);
end

function fields = fields_of(object) %#ok<INUSD,STOUT>
% Only struct shows private properties, and it warns that it does.
  evalc('fields = struct(object);');
end

function after = read_fields(task, fields, after)
% An object keeps its own copy of what it was given: under the name of the state, or under any name.
  copies = struct2cell(fields);
  for place = 1:numel(after)
    before = after{place};
    if strcmp(task.targets{place}, 'state') && isfield(fields, task.variables{place})
      after{place} = fields.(task.variables{place});
    elseif strcmp(task.targets{place}, 'constructor') && ~isscalar(before)
      is_copy = @(copy) strcmp(class(copy), class(before)) && isequal(size(copy), size(before));
      changed = copies(cellfun(@(copy) is_copy(copy) && ~isequal(copy, before), copies));
      if ~isempty(changed)
        [~, likest] = max(cellfun(@(copy) nnz(copy == before), changed));
        after{place} = changed{likest};
      end
    end
  end
end

function words = place_of(failure, student)
  words = '';
  for frame = failure.stack(:)'
    [~, file] = fileparts(frame.file);
    if strcmp(file, 'selfcheck_copy')
      file = student.file(1:end - 2);
    end
    if any(strcmp(file, student.files)) && frame.line > 0
      words = sprintf(' in %s.m, line %d', file, frame.line);
      return
    end
  end
end

function is_number = is_one_number(value)
  is_number = (isnumeric(value) || islogical(value)) && isscalar(value);
end

function answer = answer_in(task, one, call, places)
% Where the answer is, and what it is: `place` is 'returned', 'printed' or the name of a changed value, and
% `found` is the true or false that came with it, if any did. Where the exercise leaves the place open, it is
% the first of `places` that has changed.
  outputs = cellfun(@without_strings, call.outputs, 'UniformOutput', false);
  is_number = cellfun(@is_one_number, outputs);
  flags = outputs(cellfun(@(output) is_one_number(output) && any(output == [0, 1]), outputs));
  rest = [outputs(~is_number), outputs(is_number & isempty(flags)), {[]}];
  answer = struct('place', task.result, 'found', [], 'value', rest(1));
  if ~isempty(flags)
    answer.found = flags{1} == 1;
  end
  if isempty(answer.place)
    is_changed = ~cellfun(@isequal, one.values, call.after);
    has_printed = ~all(isspace(call.printed));
    changed = places(ismember(places, task.operands(is_changed)));
    candidates = [repmat({'returned'}, 1, ~isempty(answer.value)), changed, repmat({'printed'}, 1, has_printed)];
    candidates{end + 1} = 'returned';
    answer.place = candidates{1};
  end
  if strcmp(answer.place, 'printed')
    answer.value = call.printed;
  elseif ~strcmp(answer.place, 'returned')
    afterwards = find(strcmp(task.operands, answer.place));
    changed = afterwards(~cellfun(@isequal, one.values(afterwards), call.after(afterwards)));
    afterwards = [changed, afterwards];
    answer.value = without_strings(call.after{afterwards(1)});
  end
end

function value = without_strings(value)
  if isa(value, 'string') && isscalar(value)
    value = char(value);
  elseif isa(value, 'string')
    value = cellstr(value);
  end
end

function denies = says_there_is_none(answer)
  if ischar(answer.value) && size(answer.value, 1) == 1
    negation = '\<(no|not|none|cannot|unsolvable|impossible|false)\>|n''t';
    denies = ~isempty(regexpi(answer.value, negation, 'once'));
  else
    denies = isempty(answer.value) && ~isequal(answer.found, true);
  end
  denies = denies || isequal(answer.found, false);
end
