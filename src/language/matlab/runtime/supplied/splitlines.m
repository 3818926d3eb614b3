function lines = splitlines(text)
  cut = @(one) gradewright_split(one, '\r\n|\n|\r');
  lines = vertcat(cellfun(cut, gradewright_texts(text)(:), 'UniformOutput', false){:});
  if size(lines, 1) == 1
    lines = lines';
  end
  if isstring(text)
    lines = string(lines);
  end
end
