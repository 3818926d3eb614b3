function state = pause(varargin)
% Nobody is watching, so it neither waits nor takes a key from the input.
  if nargout > 0
    state = 'on';
  end
end
