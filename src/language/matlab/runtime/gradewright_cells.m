function values = gradewright_cells(values)
% Octave takes only one value from braces after an object, so strings become a cell array first.
  if isstring(values)
    values = cellstr(values);
  end
end
