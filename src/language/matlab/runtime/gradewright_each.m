function value = gradewright_each(change, original)
% Changes each text, and keeps its kind.
  value = gradewright_like(cellfun(change, gradewright_texts(original), 'UniformOutput', false), original);
end
