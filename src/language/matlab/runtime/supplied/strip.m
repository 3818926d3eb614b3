function text = strip(text, varargin)
  side = 'both';
  padding = '\s';
  for option = cellfun(@gradewright_plain, varargin, 'UniformOutput', false)(:)'
    if isscalar(option{1})
      padding = gradewright_pattern(option{1});
    else
      side = option{1};
    end
  end
  ends = struct('left', ['^' padding '+'], 'right', [padding '+$'], 'both', ['^' padding '+|' padding '+$']);
  text = gradewright_each(@(one) regexprep(one, ends.(side), ''), text);
end
