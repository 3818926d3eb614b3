function gradewright_serve()
% Forks for each request, and returns only in the fork.
  add_library();
  read_ahead(regexp(getenv('GRADEWRIGHT_NAMES'), ' ', 'split'));
  requests = fopen(getenv('GRADEWRIGHT_REQUESTS'), 'r');
  replies = fopen(getenv('GRADEWRIGHT_REPLIES'), 'w');
  killed = SIG().KILL;
  reply = "ready\n";
  while true
    fputs(replies, reply);
    fflush(replies);
    % This is "run" and a line's end. fgetl would wait for the character after it.
    if isempty(fread(requests, 4))
      builtin('exit', 0);
    end
    child = fork();
    if child == 0
      fclose(requests);
      fclose(replies);
      return
    elseif child < 0
      kill(getpid(), killed);
    end
    [~, status] = waitpid(child);
    if status == killed
      reply = "exit 0\n";
    elseif WIFEXITED(status)
      reply = sprintf("exit %d\n", WEXITSTATUS(status));
    else
      reply = sprintf("signal %d\n", WTERMSIG(status));
    end
  end
end

function add_library()
% A server starts with no path. It leaves out the rarely used folders, which are slow to add, unless the
% program has the name of a function in them.
  [common, rare] = gradewright_folders();
  addpath(common{:}, '-end');
  if names_any_in(rare)
    addpath(rare{:}, '-end');
  else
    missing_function_hook('gradewright_missing');
  end
end

function is_named = names_any_in(folders)
  listings = cellfun(@readdir, folders, 'UniformOutput', false);
  list = fopen(getenv('GRADEWRIGHT_WANTED'), 'r');
  wanted = regexp(fread(list, Inf, 'char=>char')', '\n', 'split');
  fclose(list);
  % A student may well have files of these two names.
  files = builtin('sort', vertcat(listings{:}));
  is_named = any(builtin('lookup', files, wanted, 'b'));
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
    if ~exist(name{1}, 'builtin')
      gradewright_parse(name{1});
    end
  end
  lasterr('');
end
