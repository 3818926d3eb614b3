function value = gradewright_like(texts, original)
% A cell array of characters as the same kind of text as the original.
  if isstring(original)
    value = string(texts);
  elseif ischar(original) && isscalar(texts)
    value = texts{1};
  else
    value = texts;
  end
end
