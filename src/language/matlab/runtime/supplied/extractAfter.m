function text = extractAfter(text, place)
  text = gradewright_each(@(one) nthargout(2, @() gradewright_cut(one, place)), text);
end
