function found = contains(text, pattern, varargin)
  texts = gradewright_texts(text);
  patterns = gradewright_texts(pattern);
  if nargin == 4 && varargin{2}
    texts = lower(texts);
    patterns = lower(patterns);
  end
  found = false(size(texts));
  for k = 1:numel(patterns)
    found = found | isempty(patterns{k}) | ~cellfun('isempty', strfind(texts, patterns{k}));
  end
end
