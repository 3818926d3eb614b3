function printed = gradewright_trial(student, varargin)
% For drivers: what the student's function prints for these arguments, or '' if it fails.
% Its global and persistent variables are cleared afterwards.
  try
    printed = evalc('student(varargin{:});');
  catch
    printed = '';
  end
  builtin('clear', '-global');
  builtin('clear', '-functions', func2str(student));
end
