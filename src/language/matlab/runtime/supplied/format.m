function format(varargin)
% Notes the style for disp and display. The spacing of lines is not a style, and changes nothing here.
  style = lower([varargin{~ismember(lower(varargin), {'compact', 'loose'})}]);
  if nargin == 0 || ~isempty(style)
    setenv('GRADEWRIGHT_FORMAT', char(style));
  end
end
