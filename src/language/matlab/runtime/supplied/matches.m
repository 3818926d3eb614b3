function found = matches(text, pattern, varargin)
  if nargin == 4 && varargin{2}
    found = ismember(lower(gradewright_texts(text)), lower(gradewright_texts(pattern)));
  else
    found = ismember(gradewright_texts(text), gradewright_texts(pattern));
  end
end
