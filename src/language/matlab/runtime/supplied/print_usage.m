function print_usage(name)
% Octave's own starts a program to format its manual, which is slow and may be missing.
  if nargin == 0
    name = dbstack()(2).name;
  end
  error('Octave:invalid-fun-call', 'Invalid call to %s', name);
end
