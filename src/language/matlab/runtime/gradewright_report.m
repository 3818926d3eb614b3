function gradewright_report(failure)
% Tells the grader which error ended a program: a marker, its identifier, its message, then its frames.
  message = failure.message(1:min(end, 1000));
  message(message == "\n" | message == "\r") = ' ';
  fprintf(stderr, '\n\001crash\n%s\n', [failure.identifier "\n" message]);
  stack = failure.stack;
  for frame = stack(1:min(end, 30))(:)'
    fprintf(stderr, '%s\t%d\n', [frame.name "\t" frame.file], frame.line);
  end
end
