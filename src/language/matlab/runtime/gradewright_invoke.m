function outputs = gradewright_invoke(student, given, count, keeps_prints)
% Calls a function of the student's, and returns a cell array of this many outputs.
  outputs = cell(1, count);
  if keeps_prints
    [outputs{:}] = student(given{:});
  else
    evalc('[outputs{:}] = student(given{:});');
  end
  outputs = outputs(1:count);
end
