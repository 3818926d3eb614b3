function clear(varargin)
% Clears variables but not functions, which would all have to be read again.
  if nargin == 0
    evalin('caller', 'builtin(''clear'');');
  elseif any(strcmp(varargin, 'all') | strcmp(varargin, '-all') | strcmp(varargin, 'classes'))
    evalin('caller', 'builtin(''clear'', ''-global''); builtin(''clear'', ''-variables'');');
  elseif ~any(strcmp(varargin, 'functions'))
    evalin('caller', ['builtin(''clear''' sprintf(', ''%s''', varargin{:}) ');']);
  end
end
