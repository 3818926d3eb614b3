function varargout = disp(value, varargin)
% Octave shows five significant digits of a fraction, where MATLAB shows four decimals.
  is_plain = nargin == 1 && isreal(value) && ndims(value) == 2 && ~issparse(value);
  if ~is_plain || all(value(:) == fix(value(:)) | isnan(value(:)))
    [varargout{1:nargout}] = builtin('disp', value, varargin{:});
  elseif nargout == 0
    fprintf('%s', gradewright_digits(value));
  else
    varargout = {gradewright_digits(value)};
  end
end
