function texts = compose(pattern, varargin)
% Formats each row of the arguments, and starts another text whenever the pattern's fields are used up.
  template = gradewright_plain(pattern);
  fields = max(1, numel(regexp(strrep(template, '%%', ''), '%')));
  values = cell(1, 0);
  for k = 1:numel(varargin)
    if isnumeric(varargin{k}) || islogical(varargin{k})
      more = num2cell(varargin{k});
    else
      more = gradewright_texts(varargin{k});
    end
    tallest = max(size(values, 1), size(more, 1));
    values = [repmat(values, tallest / size(values, 1), 1), repmat(more, tallest / size(more, 1), 1)];
  end
  texts = cell(size(values, 1), max(1, ceil(size(values, 2) / fields)));
  for k = 1:numel(texts)
    [row, part] = ind2sub(size(texts), k);
    texts{k} = sprintf(template, values{row, (part - 1) * fields + 1:min(part * fields, size(values, 2))});
  end
  if isstring(pattern)
    texts = string(texts);
  end
end
