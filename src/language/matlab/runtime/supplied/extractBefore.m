function text = extractBefore(text, place)
  text = gradewright_each(@(one) gradewright_cut(one, place), text);
end
