function words = gradewright_words(value, keeps_rows, depth)
% A value in the words of contract/wire.rs. A vector is a list, unless `keeps_rows` says that it is a grid.
% Octave is slow at loops and there may be 4,095 moves, so items of one kind are written in one step.
  value = gradewright_plain(value);
  if depth > 300 || ndims(value) > 2 || (isnumeric(value) && ~isreal(value))
    words = ['o' sprintf('%02x', class(value)) ' '];
  elseif ischar(value) && size(value, 1) <= 1
    words = ['t' sprintf('%02x', value) ' '];
  elseif ischar(value)
    words = as_list(text_words(num2cell(value, 2)), false);
  elseif isa(value, 'containers.Map')
    entries = item_words([keys(value); values(value)], depth);
    words = [sprintf('m%d ', size(entries, 2)), entries{:}];
  elseif iscell(value)
    words = as_list(item_words(value, depth), keeps_rows);
  elseif isnumeric(value) || islogical(value) || isstruct(value)
    if isstruct(value)
      items = struct_words(value, depth);
    else
      items = number_words(value);
    end
    if isscalar(value) && ~keeps_rows
      words = items{1};
    else
      words = as_list(items, keeps_rows);
    end
  else
    words = ['o' sprintf('%02x', class(value)) ' '];
  end
end

function words = as_list(items, keeps_rows)
  if isempty(items) || (isvector(items) && ~keeps_rows)
    words = [sprintf('l%d ', numel(items)), items{:}];
  else
    starts = cell(1, size(items, 1));
    starts(:) = {sprintf('l%d ', size(items, 2))};
    items = [starts; items'];
    words = [sprintf('l%d ', numel(starts)), items{:}];
  end
end

function items = cut_up(text, shape)
% The words of a text, each with its space.
  ends = find(text == ' ');
  items = reshape(cellslices(text, [1, ends(1:end - 1) + 1], ends, 2), shape);
end

function items = number_words(numbers)
  if isempty(numbers)
    items = {};
    return
  elseif islogical(numbers)
    pattern = 'b%d ';
  elseif isinteger(numbers)
    pattern = 'i%d ';
  elseif all(isfinite(numbers(:)) & numbers(:) == fix(numbers(:)))
    pattern = 'i%.0f ';
  else
    pattern = 'r%.17g ';
  end
  items = cut_up(strrep(sprintf(pattern, full(numbers)), 'NA', 'NaN'), size(numbers));
end

function items = text_words(texts)
  lengths = 2 * cellfun('length', texts(:)') + 2;
  ends = cumsum(lengths);
  text = blanks(ends(end));
  is_digit = true(size(text));
  is_digit([ends, ends - lengths + 1]) = false;
  text(is_digit) = sprintf('%02x', [texts{:}]);
  text(ends - lengths + 1) = 't';
  items = cut_up(text, size(texts));
end

function items = struct_words(structs, depth)
  names = fieldnames(structs);
  items = cell(size(structs));
  items(:) = {sprintf('m%d ', numel(names))};
  for name = names'
    key = cell(size(structs));
    key(:) = text_words(name);
    fields = item_words(reshape({structs.(name{1})}, size(structs)), depth);
    items = cellfun(@horzcat, items, key, fields, 'UniformOutput', false);
  end
end

function items = item_words(cells, depth)
% The words of each item of a cell array.
  items = cell(size(cells));
  widths = cellfun('size', cells, 2);
  is_flat = cellfun('size', cells, 1) == 1 & cellfun('ndims', cells) == 2;
  is_text = is_flat & cellfun('isclass', cells, 'char');
  is_real = is_flat & cellfun('isclass', cells, 'double') & cellfun('isreal', cells);
  is_number = is_real & widths == 1;
  if any(is_text(:))
    items(is_text) = text_words(cells(is_text));
  end
  items(is_number) = number_words([cells{is_number}]);

  % Rows of one length, such as moves, are written as the matrix that they make.
  if numel(cells) > 1 && all(widths(:) == widths(1)) && widths(1) > 1
    if all(is_real(:))
      items(:) = each_row(number_words(vertcat(cells{:})));
    elseif all(is_flat(:) & cellfun('isclass', cells(:), 'cell'))
      items(:) = each_row(item_words(vertcat(cells{:}), depth + 1));
    end
  end
  if numel(cells) > 1 && all(is_flat(:) & widths(:) == 1 & cellfun('isclass', cells(:), 'struct'))
    % Only structs with the same fields make an array.
    try
      items(:) = struct_words([cells{:}], depth + 1);
    end
  end
  for place = find(cellfun('isempty', items(:)))'
    items{place} = gradewright_words(cells{place}, false, depth + 1);
  end
end

function lists = each_row(items)
  lists = cell(size(items, 1), 1);
  lists(:) = {sprintf('l%d ', size(items, 2))};
  by_column = num2cell(items, 1);
  lists = cellfun(@horzcat, lists, by_column{:}, 'UniformOutput', false);
end
