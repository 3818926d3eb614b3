function pieces = gradewright_split(text, pattern)
% The pieces between the matches of a regular expression, as a row. An empty one is ''.
  pieces = regexp(text, pattern, 'split');
  pieces(cellfun('isempty', pieces)) = {''};
end
