function text = pad(text, varargin)
  wanted = max(cellfun('numel', gradewright_texts(text))(:));
  share = 0;
  padding = ' ';
  for option = cellfun(@gradewright_plain, varargin, 'UniformOutput', false)(:)'
    if isnumeric(option{1})
      wanted = option{1};
    elseif isscalar(option{1})
      padding = option{1};
    else
      share = struct('right', 0, 'both', 0.5, 'left', 1).(option{1});
    end
  end
  before = @(one) repmat(padding, 1, floor((wanted - numel(one)) * share));
  after = @(one) repmat(padding, 1, ceil((wanted - numel(one)) * (1 - share)));
  text = gradewright_each(@(one) [before(one), one, after(one)], text);
end
