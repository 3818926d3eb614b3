function texts = gradewright_texts(value)
% Characters, a cell array or strings, as a cell array of characters.
  if ischar(value) && size(value, 1) <= 1
    texts = {value};
  elseif iscell(value)
    texts = cellfun(@gradewright_plain, value, 'UniformOutput', false);
  elseif ischar(value) || isstring(value)
    texts = cellstr(value);
  else
    error('the argument must be text, but it is a %s', class(value));
  end
end
