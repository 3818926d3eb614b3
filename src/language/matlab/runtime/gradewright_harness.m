function gradewright_harness(asked, constructor, student, total, unset_is_allowed_at)
% Makes the one call that the request asks for, and writes the reply. contract/binding.rs describes both.
% `constructor` is [] unless the function is a method. It has `total` outputs, and need not set them if
% `unset_is_allowed_at` is the line of its header.
  slots = asked.slots;
  targets = {slots.target};
  given = {slots(strcmp(targets, 'parameter')).value};
  object = [];
  if ~isempty(constructor)
    made = gradewright_invoke(constructor, {slots(strcmp(targets, 'constructor')).value}, 1, false);
    object = made{1};
    gradewright_set_globals(slots);
    try
      for slot = slots(strcmp(targets, 'field'))(:)'
        object.(slot.name) = slot.value;
      end
    catch
      write_reply(asked.reply, 'mismatch');
      return
    end
    given = [{object}, given];
  end

  try
    outputs = gradewright_invoke(student, given, total, asked.keeps_prints);
  catch failure
    if ~(asked.keeps_prints && left_output_unset(failure, unset_is_allowed_at))
      rethrow(failure);
    end
    outputs = {};
  end
  fflush(stdout);

  try
    write_reply(asked.reply, reply_for(outputs, slots, object));
  catch failure
    error('gradewright:driver', 'the MATLAB harness could not write its reply: %s', failure.message);
  end
end

function is_unset = left_output_unset(failure, header)
% Whether the outermost call came to its end. Octave 7 then blames the header, and Octave 10 the caller.
  depth = sum(cellfun('isempty', regexp({failure.stack.name}, 'gradewright_|anonymous', 'once')));
  blames_header = ~isempty(strfind(failure.message, sprintf(''' undefined near line %d,', header)));
  is_unset = header > 0 && ((depth == 1 && blames_header) || depth == 0);
end

function reply = reply_for(outputs, slots, object)
  % A grid of one column is still a grid, and not a list.
  is_grid = ~cellfun('isempty', regexp({slots.words}, '^l\d+ l1 ', 'once'));
  heights = cellfun('size', {slots(is_grid).value}, 1);
  is_column = @(value) size(value, 2) == 1 && size(value, 1) > 1 && any(size(value, 1) == heights);
  words_of = @(value) gradewright_words(value, is_column(value), 0);

  reply = sprintf('returned l%d ', numel(outputs));
  for output = outputs
    % A method of a value class returns the object that it has changed.
    if isobject(object) && isa(output{1}, class(object))
      object = output{1};
      reply = [reply 'n '];
    else
      reply = [reply words_of(output{1})];
    end
  end

  fields = struct();
  if isobject(object)
    fields = struct(object);
  end
  reply = [reply sprintf('l%d ', numel(slots))];
  for slot = slots(:)'
    if ~slot.is_read_back
      reply = [reply 'n '];
    elseif strcmp(slot.target, 'global')
      reply = [reply words_of(global_value(slot.name))];
    elseif strcmp(slot.target, 'field')
      reply = [reply words_of(fields.(slot.name))];
    else
      % MATLAB passes by value, so an argument is as it came.
      reply = [reply slot.words];
    end
  end

  lists = {};
  if any(strcmp({slots.target}, 'constructor'))
    lists = struct2cell(fields);
    lists = lists(cellfun('prodofsize', lists) ~= 1 | cellfun('isclass', lists, 'cell'));
  end
  lists = cellfun(words_of, lists, 'UniformOutput', false);
  reply = [reply sprintf('l%d ', numel(lists)), lists{:}];
end

function gradewright_value = global_value(gradewright_name)
  eval(['global ' gradewright_name '; gradewright_value = ' gradewright_name ';']);
end

function write_reply(path, reply)
  file = fopen(path, 'w');
  fwrite(file, reply);
  fclose(file);
end
