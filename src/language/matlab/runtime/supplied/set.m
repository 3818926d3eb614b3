function set(varargin)
% Only the recursion limit has any effect, and it is never lowered.
  if nargin == 3 && strcmpi(varargin{2}, 'RecursionLimit')
    max_recursion_depth(min(max(varargin{3}, max_recursion_depth()), 20000));
  end
end
