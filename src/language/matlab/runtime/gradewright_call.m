function varargout = gradewright_call(student, varargin)
% For drivers: calls the student's function. What it prints is thrown away, unless that is the answer.
  outputs = cell(1, nargout);
  if strcmp(getenv('GRADEWRIGHT_PRINTS'), 'yes')
    [outputs{:}] = student(varargin{:});
  else
    evalc('[outputs{:}] = student(varargin{:});');
  end
  varargout = outputs(1:nargout);
end
