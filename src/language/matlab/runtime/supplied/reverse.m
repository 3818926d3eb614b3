function text = reverse(text)
  text = gradewright_each(@fliplr, text);
end
