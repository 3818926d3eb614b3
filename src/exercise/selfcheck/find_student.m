function [student, problem] = find_student(task, scratch)
% The function to try, or else why there is none. Letter case and underscores do not count in its name.
  student = [];
  problem = '';
  functions = declared_functions();
  if isempty(task.names)
    found = functions(arrayfun(@(one) ~is_called_by_another(one, functions), functions));
  else
    bare = @(names) lower(strrep(names, '_', ''));
    [is_named, rank] = ismember(bare({functions.name}), bare(task.names));
    [~, order] = sort(rank(is_named));
    found = functions(is_named);
    found = found(order);
  end
  if isempty(found)
    problem = sprintf('There is no such function in this folder: %s', task.signature);
    return
  end
  given = sum(strcmp(task.targets, 'parameter'));
  fitting = found(arrayfun(@(one) takes_arguments(one, given), found));
  if isempty(fitting)
    problem = sprintf('%s cannot be called as this exercise calls it: %s', found(1).name, task.signature);
  elseif isempty(task.names) && numel(fitting) > 1
    problem = sprintf('Say which function to try, as in selfcheck(''%s'').', fitting(1).name);
  else
    student = fitting(1);
    student.scratch = scratch;
    student.files = regexprep(unique({functions.file}), '\.m$', '');
    if student.is_local
      open_local_function(student);
    end
  end
end

function functions = declared_functions()
  functions = struct('name', {}, 'file', {}, 'text', {}, 'body', {}, 'outputs', {}, 'inputs', {}, ...
                     'class', {}, 'is_static', {}, 'is_local', {});
  header = '^[ \t]*function(?=[\s\[])\s*(?<outputs>\[[^\]]*\]\s*=|\w+\s*=|)\s*(?<name>\w+)[ \t]*(?<inputs>\([^)]*\)|)';
  for file = setdiff(files_in(pwd(), '*.m'), {[mfilename() '.m']})
    text = fileread(file{1});
    % Only comments and strings have other characters, and an old encoding would stop regexp.
    code = text;
    code(code > 127) = ' ';
    code = regexprep(code, '%[^\n]*', '');
    [headers, starts] = regexp(code, header, 'names', 'start', 'lineanchors');
    if numel(starts) > 1 && isscalar(headers)
      headers = struct('outputs', headers.outputs, 'name', headers.name, 'inputs', headers.inputs);
    end
    is_class = ~isempty(regexp(code, '^\s*classdef\s', 'once'));
    ends = [starts(2:end) - 1, numel(code)];
    for place = 1:numel(starts)
      one.name = headers(place).name;
      one.file = file{1};
      one.text = text;
      one.body = code(starts(place):ends(place));
      one.outputs = regexp(headers(place).outputs, '\w+', 'match');
      one.inputs = regexp(headers(place).inputs, '\w+|~', 'match');
      before = code(1:starts(place) - 1);
      blocks = [{''}, regexp(before, '^\s*methods[^\n]*', 'match', 'lineanchors')];
      one.class = regexprep(file{1}(is_class & true(size(file{1}))), '\.m$', '');
      one.is_static = ~isempty(strfind(blocks{end}, 'Static'));
      one.is_local = ~is_class && ~(all(isspace(before)) && strcmp(file{1}, [one.name '.m']));
      if ~strcmp(one.name, one.class)
        functions(end + 1) = one; %#ok<AGROW>
      end
    end
  end
end

function is_called = is_called_by_another(one, functions)
  others = functions(~strcmp({functions.name}, one.name));
  is_called = any(~cellfun('isempty', regexp({others.body}, ['\<' one.name '\s*\('], 'once')));
end

function fits = takes_arguments(one, given)
  takes = numel(one.inputs) - (~isempty(one.class) && ~one.is_static);
  has_defaults = ~isempty(regexp(one.body, '\<(nargin|arguments|exist)\>', 'once'));
  fits = takes == given || (takes > given && has_defaults) || any(strcmp(one.inputs, 'varargin'));
end

function open_local_function(student)
% No other file can call a function that ends a script, so a copy of the functions gets a way in.
  lines = strsplit(student.text, char(10), 'CollapseDelimiters', false);
  first = find(strncmp(strtrim(lines), 'function', 8), 1);
  way_in = sprintf('function handle = selfcheck_copy(), handle = @%s; end ', student.name);
  % The lines keep their numbers.
  copy = [way_in, repmat(char(10), 1, first - 1), strjoin(lines(first:end), char(10))];
  write_text(fullfile(student.scratch, 'selfcheck_copy.m'), copy);
  addpath(student.scratch);
end
