function lengths = strlength(text)
  lengths = cellfun('numel', gradewright_texts(text));
end
