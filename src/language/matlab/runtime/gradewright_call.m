function varargout = gradewright_call(student, varargin)
% For drivers: calls the student's function. What it prints is thrown away, unless that is the answer.
  varargout = gradewright_invoke(student, varargin, nargout, strcmp(getenv('GRADEWRIGHT_PRINTS'), 'yes'));
end
