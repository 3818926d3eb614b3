function [before, after] = gradewright_cut(text, place)
% The text on each side of a position, or of the first match. Both are empty if nothing matches.
  if isnumeric(place)
    first = place;
    last = place;
  else
    [first, last] = regexp(text, gradewright_pattern(place), 'once');
  end
  before = text(1:first - 1);
  after = text(last + 1:end);
end
