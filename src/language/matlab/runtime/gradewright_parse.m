function gradewright_parse(name)
% Has Octave parse a function without running it. This file lies beside the student's script, and so sees
% that script's own functions.
  try
    nargin(name);
  end
end
