function gradewright_report(failure)
% Writes the report that crash.rs reads. Its kind is the error's identifier, less 'gradewright:' for our own.
  message = failure.message(1:min(end, 1000));
  message(message == "\n" | message == "\r") = ' ';
  fprintf(stderr, '\n\036gradewright\n%s\n', [strrep(failure.identifier, 'gradewright:', '') "\n" message]);
  stack = failure.stack;
  for frame = stack(1:min(end, 30))(:)'
    name = regexprep(frame.name, '^(.*?>(?!$)|gradewright_main$)', '');
    fprintf(stderr, '%s\n', [frame.file "\t" sprintf('%d', frame.line) "\t" name "\t0"]);
  end
end
