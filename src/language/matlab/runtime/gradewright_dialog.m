function varargout = gradewright_dialog(varargin)
% Copied under the name of each function that waits for a person.
  error('gradewright:unsupported', '%s', builtin('mfilename'));
end
