function pieces = extractBetween(text, first, last)
  if isnumeric(first)
    pieces = cellfun(@(one) one(first:last), gradewright_texts(text), 'UniformOutput', false);
  else
    found = regexp(gradewright_plain(text), [gradewright_pattern(first) '(.*?)' gradewright_pattern(last)], 'tokens');
    pieces = vertcat(cell(0, 1), found{:});
  end
  if isstring(text)
    pieces = string(pieces);
  end
end
