function varargout = gradewright_draw(varargin)
% Copied under the name of each function that draws. There is no display, so it does nothing.
  name = builtin('mfilename');
  if nargout > 0 && any(strcmp(name, {'grid', 'box', 'hold', 'more', 'home'}))
    error('Octave:undefined-function', '''%s'' undefined', name);
  end
  for k = 1:nargout
    if any(strcmp(name, {'xlim', 'ylim', 'zlim', 'clim', 'caxis'}))
      varargout{k} = [0 1];
    else
      varargout{k} = gradewright_graphic();
    end
  end
end
