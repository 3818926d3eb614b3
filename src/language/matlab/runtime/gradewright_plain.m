function value = gradewright_plain(value)
% A string as characters, an array of them as a cell array, and anything else as it is.
  if isstring(value)
    value = cellstr(value);
    if isscalar(value)
      value = value{1};
    end
  end
end
