function numbers = readmatrix(name, varargin)
  numbers = gradewright_numbers(name);
  for k = 1:2:numel(varargin)
    value = gradewright_plain(varargin{k + 1});
    switch lower(varargin{k})
      case 'numheaderlines'
        numbers(1:value, :) = [];
      case 'outputtype'
        if any(strcmp(value, {'char', 'string'}))
          error('gradewright:unsupported', 'readmatrix for text');
        end
        numbers = feval(value, numbers);
      case {'delimiter', 'filetype', 'sheet', 'consecutivedelimitersrule', 'leadingdelimitersrule', 'whitespace'}
      otherwise
        error('gradewright:unsupported', 'readmatrix with ''%s''', varargin{k});
    end
  end
end
