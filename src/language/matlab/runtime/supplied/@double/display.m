function display(value)
% What a statement with no semicolon shows, with MATLAB's digits.
  try
    name = inputname(1);
  catch
    name = '';
  end
  if isempty(name)
    disp(value);
  elseif numel(value) <= 1
    fprintf('%s', [name ' = ' disp(value)]);
  else
    fprintf('%s', [name " =\n\n" disp(value) "\n"]);
  end
end
