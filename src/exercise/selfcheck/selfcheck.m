function passed = selfcheck(name)
% SELFCHECK  Tries your function on the exercise's public cases.
%   SELFCHECK prints the first case that fails, and returns true if none does. Run it in the folder of your
%   function. It clears all global variables. If it never ends, stop it with Ctrl-C: your function is looping.
%
%   SELFCHECK('name') tries the function of that name.
%
%   Written by gradewright, which passes over this file if you hand it in.
  task = the_task();
  if nargin > 0
    task.names = {name};
  end
  if exist('OCTAVE_VERSION', 'builtin')
    max_recursion_depth(1000, 'local');
    max_stack_depth(1024, 'local');
  end
  scratch = tempname();
  mkdir(scratch);
  tidy_up = onCleanup(@() remove_scratch(scratch)); %#ok<NASGU>

  passed = false;
  [student, problem] = find_student(task, scratch);
  if ~isempty(problem)
    fprintf('%s\n', problem);
    return
  end
  fault_in = make_judge(task, student);
  for place = 1:numel(task.cases)
    one = task.cases{place};
    try
      fault = fault_in(one);
    catch failure
      if ~strcmp(failure.identifier, 'selfcheck:student')
        rethrow(failure);
      end
      fault = failure.message;
    end
    if ~isempty(fault)
      fprintf('%s fails the case %s (%d of %d): %s\n', student.name, one.name, place, numel(task.cases), fault);
      fprintf('\nThe case:\n%s', one.shown);
      return
    end
  end
  passed = true;
  fprintf('%s passes all %d public cases.\n%s\n', student.name, numel(task.cases), task.unchecked);
end

function remove_scratch(scratch)
  if ~isempty(strfind(path(), scratch))
    rmpath(scratch);
  end
  for file = files_in(scratch, '*.*')
    delete(fullfile(scratch, file{1}));
  end
  rmdir(scratch);
end

function names = files_in(folder, pattern)
  listing = dir(fullfile(folder, pattern));
  names = reshape({listing(~[listing.isdir]).name}, 1, []);
end

function write_text(file_name, text)
  file = fopen(file_name, 'w');
  fprintf(file, '%s', text);
  fclose(file);
end
