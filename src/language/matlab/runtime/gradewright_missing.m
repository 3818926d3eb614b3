function advice = gradewright_missing(name)
% Octave calls this for any name that it cannot find in a warm run, even inside a `try`. If a whole start of
% Octave would have found it, the case is given up, and is run again cold.
  places = {[__octave_config_info__('fcnfiledir') '/*/' name '.m'], ...
            [__octave_config_info__('fcnfiledir') '/plot/*/' name '.m'], ...
            [__octave_config_info__('octfiledir') '/' name '.oct']};
  if ~isempty(glob(places))
    fputs(stderr, "\n\036gradewright\ncold\n\n");
    gradewright_end(1);
  end
  % By name, so that the server does not read this long file ahead.
  advice = feval('__unimplemented__', name);
end
