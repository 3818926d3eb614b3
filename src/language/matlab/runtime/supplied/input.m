function gradewright_value = input(~, ~)
% Shows no prompt, which would run into the next line of output.
  gradewright_line = fgetl(stdin);
  if ~ischar(gradewright_line)
    error('gradewright:end-of-input', 'there is no input left for this call of input');
  elseif nargin == 2
    gradewright_value = gradewright_line;
  elseif all(isspace(gradewright_line))
    gradewright_value = [];
  else
    try
      gradewright_value = evalin('caller', [gradewright_line ';']);
    catch
      error('input: "%s" is not a MATLAB expression. input(prompt, ''s'') reads a line as text', gradewright_line);
    end
  end
end
