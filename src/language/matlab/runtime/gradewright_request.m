function asked = gradewright_request(request, reply)
% Reads the request that contract/binding.rs describes, in the words of contract/wire.rs.
% Octave is slow at loops, so a list of numbers or of letters is read in one step.
  try
    file = fopen(request, 'r');
    words.text = fread(file, Inf, 'char=>char')';
    fclose(file);
    words.ends = find(words.text == ' ') - 1;
    words.starts = [1, words.ends(1:end - 1) + 2];
    words.kinds = words.text(words.starts);
    words.rests = cellslices(words.text, words.starts + 1, words.ends, 2);
    words.numbers = str2double(words.rests);

    asked.reply = [pwd() '/' reply];
    asked.keeps_prints = words.numbers(2) == 1;
    asked.slots = struct('target', {}, 'name', {}, 'value', {}, 'words', {}, 'is_read_back', {});
    at = 4;
    for place = 1:words.numbers(3)
      slot.target = text_at(words, at + 1);
      slot.name = text_at(words, at + 2);
      [slot.value, after] = read(words, at + 5);
      slot.words = words.text(words.starts(at + 5):words.starts(after) - 1);
      % The padding and the slot that is the same object mean nothing in MATLAB.
      slot.is_read_back = words.numbers(after + 2) == 1;
      asked.slots(place) = slot;
      at = after + 3;
    end
  catch failure
    error('gradewright:driver', 'the MATLAB harness could not read its request: %s', failure.message);
  end
end

function text = text_at(words, at)
  text = sprintf('%s', char(sscanf(words.rests{at}, '%2x')));
  if isempty(text)
    text = '';
  end
end

function [value, at, is_row] = read(words, at)
% The value at a word, and the word after it. `is_row` says that it could be a row of a matrix.
  is_row = false;
  switch words.kinds(at)
    case 'n'
      value = [];
    case 'b'
      value = words.numbers(at) == 1;
    case {'i', 'r'}
      value = words.numbers(at);
    case 't'
      value = text_at(words, at);
    case 'm'
      [items, at] = read_items(words, at + 1, 2 * words.numbers(at));
      value = as_map(items(1:2:end), items(2:2:end));
      return
    otherwise
      [value, at, is_row] = read_list(words, at + 1, words.numbers(at));
      return
  end
  at = at + 1;
end

function [items, at, are_rows] = read_items(words, at, total)
  items = cell(1, total);
  are_rows = false(1, total);
  for place = 1:total
    [items{place}, at, are_rows(place)] = read(words, at);
  end
end

function [value, after, is_row] = read_list(words, at, total)
  after = at + total;
  next = at:after - 1;
  kinds = words.kinds(next);
  is_row = total > 0;
  if total == 0
    value = [];
  elseif all(kinds == 'i' | kinds == 'r')
    value = words.numbers(next);
  elseif all(kinds == 'b')
    value = words.numbers(next) == 1;
  elseif all(kinds == 't' & words.ends(next) - words.starts(next) == 2)
    value = num2cell(char(sscanf([words.rests{next}], '%2x')'));
  else
    is_row = false;
    [value, after, are_rows] = read_items(words, at, total);
    are_alike = cellfun('isclass', value, class(value{1})) & cellfun('length', value) == numel(value{1});
    if all(are_rows & are_alike)
      value = vertcat(value{:});
      if iscell(value)
        value = reshape([value{:}], size(value));
      end
    end
  end
end

function map = as_map(keys, values)
  if all(cellfun(@isvarname, keys))
    map = cell2struct(values(:), keys(:), 1);
  else
    map = containers.Map(keys, values, 'UniformValues', false);
  end
end
