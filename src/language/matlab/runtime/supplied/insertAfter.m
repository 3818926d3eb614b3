function text = insertAfter(text, place, new)
  new = gradewright_plain(new);
  if isnumeric(place)
    text = gradewright_each(@(one) [one(1:place), new, one(place + 1:end)], text);
  else
    place = gradewright_plain(place);
    text = gradewright_each(@(one) strrep(one, place, [place new]), text);
  end
end
