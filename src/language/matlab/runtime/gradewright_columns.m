function values = gradewright_columns(values)
% What a for loop goes through. Octave cannot loop over an object, so each column goes in a structure.
  if isstring(values)
    texts = num2cell(cellstr(values), 1);
    values = struct('gradewright', cellfun(@(one) string(one), texts, 'UniformOutput', false));
    if isempty(texts)
      values = [];
    end
  end
end
