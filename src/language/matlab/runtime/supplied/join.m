function joined = join(text, delimiter = ' ', dimension = [])
  texts = gradewright_texts(text);
  if isnumeric(delimiter)
    dimension = delimiter;
    delimiter = ' ';
  end
  if isempty(dimension)
    dimension = 1 + (size(texts, 2) ~= 1);
  end
  % strjoin reads escapes in a delimiter, and join does not.
  delimiter = strrep(gradewright_plain(delimiter), '\', '\\');
  joined = cellfun(@(line) strjoin(line(:)', delimiter), num2cell(texts, dimension), 'UniformOutput', false);
  joined = gradewright_like(joined, text);
end
