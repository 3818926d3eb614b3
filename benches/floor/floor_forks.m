% One start of Octave, and a fork for each case. Arguments: the program's name, then the inputs.
given = argv();
% Parses the program and the library's functions that it calls once, for all the forks.
found = which(given{1}, 'fileread', 'strtrim', 'strsplit', 'ostrsplit', 'inputParser');
for at = 2:numel(given)
  file = fopen('input.txt', 'w');
  fputs(file, fileread(given{at}));
  fclose(file);
  child = fork();
  if child == 0
    dup2(fopen('input.txt'), stdin);
    eval(given{1});
    fflush(stdout);
    % Quicker than Octave's own tidying up.
    kill(getpid(), SIG().KILL);
  end
  waitpid(child);
end
