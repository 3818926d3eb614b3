function text = append(varargin)
  text = string('');
  for k = 1:nargin
    text = text + varargin{k};
  end
  if any(cellfun(@(one) isstring(one), varargin))
    return
  elseif any(cellfun(@iscell, varargin))
    text = cellstr(text);
  else
    text = char(text);
  end
end
