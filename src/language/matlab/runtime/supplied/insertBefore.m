function text = insertBefore(text, place, new)
  new = gradewright_plain(new);
  if isnumeric(place)
    text = gradewright_each(@(one) [one(1:place - 1), new, one(place:end)], text);
  else
    place = gradewright_plain(place);
    text = gradewright_each(@(one) strrep(one, place, [new place]), text);
  end
end
