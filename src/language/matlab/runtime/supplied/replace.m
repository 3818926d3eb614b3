function text = replace(text, old, new)
  old = gradewright_texts(old);
  new = gradewright_texts(new);
  text = gradewright_each(@(one) replace_in(one, old, new), text);
end

function text = replace_in(text, old, new)
  [found, between] = regexp(text, gradewright_pattern(old), 'match', 'split');
  [~, which] = ismember(found, old);
  pieces = [between; reshape(new(min(which, numel(new))), 1, []), {''}];
  text = [pieces{:}];
end
