function varargout = gradewright_newer(name, values, varargin)
% round(x, digits), and sum, max and their like with 'omitnan'.
  varargin = cellfun(@gradewright_plain, varargin, 'UniformOutput', false);
  if strcmp(name, 'round')
    scale = 10 .^ varargin{1};
    if any(strcmp(varargin, 'significant'))
      scale = scale ./ 10 .^ ceil(log10(abs(values) + (values == 0)));
    end
    varargout = {round(values .* scale) ./ scale};
    return
  end
  if any(strcmp(varargin, 'all'))
    values = values(:);
    varargin = {};
  end
  varargin(strcmp(varargin, 'omitnan')) = [];
  if isvector(values) && numel(varargin) == 0 && nargout < 2
    values = values(~isnan(values));
  elseif strcmp(name, 'sum')
    values(isnan(values)) = 0;
  elseif ~any(strcmp(name, {'max', 'min'}))
    error('gradewright:unsupported', '%s with ''omitnan''', name);
  end
  [varargout{1:max(nargout, 1)}] = feval(name, values, varargin{:});
end
