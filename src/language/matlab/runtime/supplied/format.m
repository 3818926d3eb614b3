function format(varargin)
% Octave rejects some of MATLAB's styles, and none of them changes a whole number.
end
