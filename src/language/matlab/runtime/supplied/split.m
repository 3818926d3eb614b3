function pieces = split(text, delimiter, dimension)
  texts = gradewright_texts(text);
  if nargin == 1
    cut = @(one) gradewright_split(one, '\s+');
  elseif isequal(gradewright_texts(delimiter), {''})
    cut = @(one) [{''}, num2cell(one), {''}];
  else
    cut = @(one) gradewright_split(one, gradewright_pattern(delimiter));
  end
  pieces = vertcat(cellfun(cut, texts(:), 'UniformOutput', false){:});
  if nargin < 3 && isscalar(texts) || nargin == 3 && dimension == 1
    pieces = pieces';
  end
  if isstring(text)
    pieces = string(pieces);
  end
end
