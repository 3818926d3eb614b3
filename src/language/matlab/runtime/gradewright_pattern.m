function pattern = gradewright_pattern(texts, varargin)
% A regular expression for any of these texts, given the options of count and its like.
  pattern = sprintf('%s|', regexprep(gradewright_texts(texts), '([!-/:-@\[-^`{-~])', '\\$1'){:});
  pattern = ['(?:' pattern(1:end - 1) ')'];
  if numel(varargin) == 2 && varargin{2}
    pattern = ['(?i)' pattern];
  end
end
