function gradewright_serve()
% Forks for each request, and returns only in the fork.
  read_ahead(regexp(getenv('GRADEWRIGHT_NAMES'), ' ', 'split'));
  requests = fopen(getenv('GRADEWRIGHT_REQUESTS'), 'r');
  replies = fopen(getenv('GRADEWRIGHT_REPLIES'), 'w');
  reply = 'ready';
  while true
    fprintf(replies, '%s\n', reply);
    fflush(replies);
    % fgetl would wait for the character after the line.
    if numel(fread(requests, numel("run\n"))) == 0
      builtin('exit', 0);
    end
    child = fork();
    if child == 0
      fclose(requests);
      fclose(replies);
      return
    elseif child < 0
      kill(getpid(), SIG().KILL);
    end
    [~, status] = waitpid(child);
    if WIFEXITED(status)
      reply = sprintf('exit %d', WEXITSTATUS(status));
    elseif WTERMSIG(status) == SIG().KILL
      reply = 'exit 0';
    else
      reply = sprintf('signal %d', WTERMSIG(status));
    end
  end
end

function read_ahead(names)
% Parses, without running them, the functions that each fork would otherwise parse for itself.
  helpers = struct('num2str', {{'strtrim'}}, 'strsplit', {{'ostrsplit'}}, 'union', {{'unique'}}, ...
                   'setdiff', {{'unique', 'ismember'}}, 'strjoin', {{'repmat'}}, 'importdata', {{'strsplit'}});
  for name = names(isfield(helpers, names))
    names = [names, helpers.(name{1})];
  end
  % Asking about a class reads it twice, and its methods then no longer know it.
  is_class = strcmp(names, 'string');
  if any(is_class)
    eval('string();');
  end
  for name = names(~is_class)
    try
      nargin(name{1});
    end
  end
  lasterr('');
end
