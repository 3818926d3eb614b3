classdef string
% MATLAB's string array, kept as a cell array of characters. It has no missing value.
  properties
    texts = {''};
  end
  methods
    function s = string(value)
      if nargin == 0
        return
      elseif ischar(value) && isrow(value) && ~isempty(value)
        s.texts = {value};
      else
        s.texts = texts_of(value);
      end
    end

    function s = plus(a, b)
      a = texts_of(a);
      b = texts_of(b);
      if isscalar(a) && isscalar(b)
        s = string([a{1} b{1}]);
      else
        [a, b] = paired(a, b);
        s = string(cellfun(@horzcat, a, b, 'UniformOutput', false));
      end
    end

    function same = eq(a, b)
      [a, b] = paired(texts_of(a), texts_of(b));
      same = strcmp(a, b);
    end

    function differ = ne(a, b), differ = ~eq(a, b); end

    function varargout = subsref(s, index)
      if strcmp(index(1).type, '{}')
        varargout = s.texts(index(1).subs{:});
      elseif strcmp(index(1).type, '()')
        varargout = {string(s.texts(index(1).subs{:}))};
      elseif numel(index) > 1 && strcmp(index(2).type, '()')
        varargout = {feval(index(1).subs, s, index(2).subs{:})};
        index(2) = [];
      else
        varargout = {feval(index(1).subs, s)};
      end
      if numel(index) > 1
        varargout = {subsref(varargout{1}, index(2:end))};
      end
    end

    function s = subsasgn(s, index, value)
      all_texts = s.texts;
      if strcmp(index(1).type, '{}')
        all_texts = subsasgn(all_texts, index, gradewright_plain(value));
      elseif isnumeric(value) && isempty(value)
        all_texts(index.subs{:}) = [];
      else
        all_texts(index.subs{:}) = texts_of(value);
      end
      s = string(all_texts);
    end

    function last = end(s, place, places)
      last = size(s.texts, place);
      if places == 1
        last = numel(s.texts);
      end
    end

    function disp(s)
      if isscalar(s.texts)
        fprintf('%s\n', s.texts{1});
      else
        for row = 1:size(s.texts, 1)
          fprintf('%s\n', sprintf('    "%s"', s.texts{row, :}));
        end
      end
    end

    function fprintf(varargin), fprintf(spread(varargin){:}); end

    function text = sprintf(varargin)
      text = sprintf(spread(varargin){:});
      if isstring(varargin{1})
        text = string(text);
      end
    end

    function varargout = arrayfun(action, varargin)
      options = find([cellfun(@(one) strcmpi(gradewright_plain(one), 'UniformOutput')(1), varargin), true], 1);
      varargin(1:options - 1) = cellfun(@(one) num2cell(one), varargin(1:options - 1), 'UniformOutput', false);
      [varargout{1:nargout}] = cellfun(action, varargin{:});
    end

    function varargout = cellfun(action, s, varargin)
      [varargout{1:nargout}] = cellfun(action, texts_of(s), varargin{:});
    end

    function s = strcat(varargin)
      s = string('');
      for k = 1:nargin
        s = plus(s, varargin{k});
      end
    end

    function s = horzcat(varargin), s = string(horzcat(cellfun(@texts_of, varargin, 'UniformOutput', false){:})); end
    function s = vertcat(varargin), s = string(vertcat(cellfun(@texts_of, varargin, 'UniformOutput', false){:})); end
    function s = strjoin(s, varargin), s = string(strjoin(texts_of(s)(:)', plain(varargin){:})); end
    function yes = isstring(~), yes = true; end
    function texts = cellstr(s), texts = s.texts; end
    function text = char(s), text = char(s.texts); end
    function numbers = double(s), numbers = str2double(s.texts); end
    function cells = num2cell(s), cells = cellfun(@(one) string(one), s.texts, 'UniformOutput', false); end
    function number = numel(s, varargin), number = numel(s.texts, varargin{:}); end
    function varargout = size(s, varargin), [varargout{1:max(nargout, 1)}] = size(s.texts, varargin{:}); end

    % Of the array.
    function answer = length(s), answer = length(s.texts); end
    function answer = isempty(s), answer = isempty(s.texts); end
    function answer = isscalar(s), answer = isscalar(s.texts); end
    function answer = isvector(s), answer = isvector(s.texts); end
    function answer = isrow(s), answer = isrow(s.texts); end
    function answer = iscolumn(s), answer = iscolumn(s.texts); end
    function s = transpose(s, varargin), s = string(transpose(s.texts, varargin{:})); end
    function s = ctranspose(s, varargin), s = string(ctranspose(s.texts, varargin{:})); end
    function s = reshape(s, varargin), s = string(reshape(s.texts, varargin{:})); end
    function s = repmat(s, varargin), s = string(repmat(s.texts, varargin{:})); end
    function s = flip(s, varargin), s = string(flip(s.texts, varargin{:})); end
    function s = fliplr(s, varargin), s = string(fliplr(s.texts, varargin{:})); end
    function s = flipud(s, varargin), s = string(flipud(s.texts, varargin{:})); end
    function s = circshift(s, varargin), s = string(circshift(s.texts, varargin{:})); end
    function s = sort(s, varargin), s = string(sort(s.texts, varargin{:})); end
    function s = unique(s, varargin), s = string(unique(s.texts, varargin{:})); end

    % Octave's functions of text whose result is text.
    function varargout = strtrim(varargin), [varargout{1:nargout}] = as_text('strtrim', varargin); end
    function varargout = deblank(varargin), [varargout{1:nargout}] = as_text('deblank', varargin); end
    function varargout = upper(varargin), [varargout{1:nargout}] = as_text('upper', varargin); end
    function varargout = lower(varargin), [varargout{1:nargout}] = as_text('lower', varargin); end
    function varargout = strrep(varargin), [varargout{1:nargout}] = as_text('strrep', varargin); end
    function varargout = regexprep(varargin), [varargout{1:nargout}] = as_text('regexprep', varargin); end
    function varargout = regexp(varargin), [varargout{1:nargout}] = as_text('regexp', varargin); end
    function varargout = regexpi(varargin), [varargout{1:nargout}] = as_text('regexpi', varargin); end
    function varargout = strsplit(varargin), [varargout{1:nargout}] = as_text('strsplit', varargin); end
    function varargout = strtok(varargin), [varargout{1:nargout}] = as_text('strtok', varargin); end
    function varargout = erase(varargin), [varargout{1:nargout}] = as_text('erase', varargin); end
    function varargout = fullfile(varargin), [varargout{1:nargout}] = as_text('fullfile', varargin); end
    function varargout = setdiff(varargin), [varargout{1:nargout}] = as_text('setdiff', varargin); end

    % Octave's other functions of text.
    function varargout = strcmp(varargin), [varargout{1:nargout}] = strcmp(plain(varargin){:}); end
    function varargout = strcmpi(varargin), [varargout{1:nargout}] = strcmpi(plain(varargin){:}); end
    function varargout = strncmp(varargin), [varargout{1:nargout}] = strncmp(plain(varargin){:}); end
    function varargout = strncmpi(varargin), [varargout{1:nargout}] = strncmpi(plain(varargin){:}); end
    function varargout = isequal(varargin), [varargout{1:nargout}] = isequal(plain(varargin){:}); end
    function varargout = strfind(varargin), [varargout{1:nargout}] = strfind(plain(varargin){:}); end
    function varargout = ismember(varargin), [varargout{1:nargout}] = ismember(plain(varargin){:}); end
    function varargout = startsWith(varargin), [varargout{1:nargout}] = startsWith(plain(varargin){:}); end
    function varargout = endsWith(varargin), [varargout{1:nargout}] = endsWith(plain(varargin){:}); end
    function varargout = isspace(varargin), [varargout{1:nargout}] = isspace(plain(varargin){:}); end
    function varargout = isletter(varargin), [varargout{1:nargout}] = isletter(plain(varargin){:}); end
    function varargout = isstrprop(varargin), [varargout{1:nargout}] = isstrprop(plain(varargin){:}); end
    function varargout = str2double(varargin), [varargout{1:nargout}] = str2double(plain(varargin){:}); end
    function varargout = str2num(varargin), [varargout{1:nargout}] = str2num(plain(varargin){:}); end
    function varargout = num2str(varargin), [varargout{1:nargout}] = num2str(plain(varargin){:}); end
    function varargout = sscanf(varargin), [varargout{1:nargout}] = sscanf(plain(varargin){:}); end
    function varargout = textscan(varargin), [varargout{1:nargout}] = textscan(plain(varargin){:}); end
    function varargout = fopen(varargin), [varargout{1:nargout}] = fopen(plain(varargin){:}); end
    function varargout = fileread(varargin), [varargout{1:nargout}] = fileread(plain(varargin){:}); end
    function varargout = dlmread(varargin), [varargout{1:nargout}] = dlmread(plain(varargin){:}); end
    function varargout = load(varargin), [varargout{1:nargout}] = load(plain(varargin){:}); end
    function varargout = importdata(varargin), [varargout{1:nargout}] = importdata(plain(varargin){:}); end
    function varargout = exist(varargin), [varargout{1:nargout}] = exist(plain(varargin){:}); end
    function varargout = isfile(varargin), [varargout{1:nargout}] = isfile(plain(varargin){:}); end
    function varargout = isfield(varargin), [varargout{1:nargout}] = isfield(plain(varargin){:}); end
    function varargout = error(varargin), [varargout{1:nargout}] = error(plain(varargin){:}); end
    function varargout = warning(varargin), [varargout{1:nargout}] = warning(plain(varargin){:}); end
    function varargout = assert(varargin), [varargout{1:nargout}] = assert(plain(varargin){:}); end
  end
end

function texts = texts_of(value)
  if isobject(value)
    texts = cellstr(value);
    return
  elseif ischar(value) && size(value, 1) <= 1
    texts = {value};
  elseif ischar(value)
    texts = num2cell(value, 2);
  elseif iscell(value)
    texts = value;
    for k = find(~cellfun('isclass', value, 'char'))(:)'
      texts(k) = [texts_of(value{k}), {''}](1);
    end
  elseif islogical(value)
    texts = reshape({'false', 'true'}(value + 1), size(value));
  elseif isscalar(value) && value == fix(value)
    texts = {sprintf('%d', value)};
  else
    texts = arrayfun(@num2str, value, 'UniformOutput', false);
  end
  texts(cellfun('isempty', texts)) = {''};
end

function [a, b] = paired(a, b)
  if ~isscalar(a) || ~isscalar(b)
    shape = zeros(size(a)) + zeros(size(b));
    a = reshape(a(reshape(1:numel(a), size(a)) + shape), size(shape));
    b = reshape(b(reshape(1:numel(b), size(b)) + shape), size(shape));
  end
end

function values = plain(values)
  values = cellfun(@gradewright_plain, values, 'UniformOutput', false);
end

function flat = spread(values)
  flat = {};
  for k = 1:numel(values)
    if isstring(values{k})
      flat = [flat, cellstr(values{k})(:)'];
    else
      flat(end + 1) = values(k);
    end
  end
end

function varargout = as_text(name, values)
  [varargout{1:max(nargout, 1)}] = feval(name, plain(values){:});
  for k = find(isstring(values{1}) & (cellfun(@ischar, varargout) | cellfun(@iscellstr, varargout)))
    varargout{k} = string(varargout{k});
  end
end
