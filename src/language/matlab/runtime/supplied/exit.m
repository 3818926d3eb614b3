function exit(status, varargin)
% Also copied as quit.
  if nargin == 0 || ischar(status)
    status = 0;
  end
  gradewright_end(status);
end
