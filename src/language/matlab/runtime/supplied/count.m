function number = count(text, pattern, varargin)
  number = cellfun('numel', regexp(gradewright_texts(text), gradewright_pattern(pattern, varargin{:})));
end
