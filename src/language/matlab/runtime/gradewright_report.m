function gradewright_report(failure)
% Writes the report that crash.rs reads. Its kind is the error's identifier, less 'gradewright:' for our own.
  message = failure.message(1:min(end, 1000));
  message(message == "\n" | message == "\r") = ' ';
  kind = strrep(failure.identifier, 'gradewright:', '');
  stack = failure.stack;
  % A driver that Octave cannot read, or that misspells a name, is no fault of the student's.
  is_unread = strncmp(message, 'parse error', 11) && ~isempty(strfind(message, 'gradewright_main.m'));
  is_misspelt = strcmp(kind, 'Octave:undefined-function') && strcmp(stack(1).name, 'gradewright_main');
  if strcmp(getenv('GRADEWRIGHT_MAIN'), 'driver') && (is_unread || is_misspelt)
    kind = 'driver';
    message = ['the exercise''s MATLAB driver failed: ' regexprep(message, ' of file .*', '')];
  end
  fprintf(stderr, '\n\036gradewright\n%s\n', [kind "\n" message]);
  for frame = stack(1:min(end, 30))(:)'
    name = regexprep(frame.name, '^(.*?>(?!$)|gradewright_main$)', '');
    fprintf(stderr, '%s\n', [frame.file "\t" sprintf('%d', frame.line) "\t" name "\t0"]);
  end
end
