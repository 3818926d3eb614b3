function advice = gradewright_missing(name)
% Octave calls this for a name that it cannot find, even inside a `try`. A program can reach a rarely used
% function without naming it, as through a package. The case is then given up, and is run again cold.
  [~, rare] = gradewright_folders();
  addpath(rare{:}, '-end');
  if any(exist(name) == [2 3])
    % Inside `evalc`, what Octave itself prints would be kept from the grader.
    exec('/bin/sh', {'-c', 'printf "\n\036gradewright\ncold\n\n" >&2'});
  end
  missing_function_hook('__unimplemented__');
  % By name, so that the server does not read this long file ahead.
  advice = feval('__unimplemented__', name);
end
