function value = get(~, property)
  if nargin == 2 && strcmpi(property, 'RecursionLimit')
    value = max_recursion_depth();
  elseif nargin == 2 && any(strcmpi(property, {'ScreenSize', 'Position'}))
    value = [1 1 1920 1080];
  else
    value = gradewright_graphic();
  end
end
