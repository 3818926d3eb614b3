function lines = readlines(name, varargin)
  lines = gradewright_split(fileread(gradewright_plain(name)), '\r?\n')';
  for k = 1:2:numel(varargin)
    switch lower([varargin{k} ' ' gradewright_plain(varargin{k + 1})])
      case 'emptylinerule skip'
        lines(cellfun('isempty', strtrim(lines))) = [];
      case 'whitespacerule trim'
        lines = strtrim(lines);
      case {'emptylinerule read', 'whitespacerule preserve', 'encoding utf-8'}
      otherwise
        error('gradewright:unsupported', 'readlines with ''%s''', varargin{k});
    end
  end
  lines = string(lines);
end
