% Parses each file that is named on the command line, and fails on any error or warning.
% A missing semicolon matters here: it would print into a student's output.
warning('on', 'Octave:missing-semicolon');
warning('on', 'Octave:variable-switch-label');
warning('off', 'backtrace');
failed = false;
for file = argv()'
  source = regexp(fileread(file{1}), '\n', 'split');
  % The files in selfcheck/ are joined into one, so their names say nothing about their functions.
  is_part = ~isempty(strfind(file{1}, '/selfcheck/'));
  warning(merge(is_part, 'off', 'on'), 'Octave:function-name-clash');
  said = evalc('try, __parse_file__(file{1}); catch, disp(lasterr()); end');
  for message = regexp(said, '[^\n]+', 'match')
    % Octave takes the name in `catch problem` for a statement with no semicolon.
    number = regexp(message{1}, 'missing semicolon near line (\d+)', 'tokens', 'once');
    if isempty(number) || isempty(regexp(source{str2double(number{1})}, '\<catch \w+\s*$', 'once'))
      disp(message{1});
      failed = true;
    end
  end
end
exit(double(failed));
