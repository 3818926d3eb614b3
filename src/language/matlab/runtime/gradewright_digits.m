function text = gradewright_digits(values)
% The lines in which MATLAB shows these numbers, in the style that format chose.
  style = getenv('GRADEWRIGHT_FORMAT');
  decimals = 4;
  plain_below = 1000;
  if strncmp(style, 'long', 4)
    decimals = 15;
    plain_below = 100;
  end
  largest = max(abs(values(isfinite(values))));
  text = '';
  pattern = sprintf('%%.%df', decimals);
  if strcmp(style, 'bank')
    pattern = '%.2f';
  elseif any(strcmp(style, {'shortg', 'longg'}))
    pattern = sprintf('%%.%dg', max(decimals, 5));
  elseif any(strcmp(style, {'shorte', 'longe'}))
    pattern(end) = 'e';
  elseif largest >= plain_below || largest < 0.001
    if isscalar(values)
      pattern(end) = 'e';
    else
      % A matrix shares one power of ten.
      power = floor(log10(largest)) + (largest < 1);
      text = sprintf('   1.0e%+03d *\n\n', power);
      values = values / 10 ^ power;
    end
  end
  if isscalar(values)
    text = [sprintf(pattern, values) "\n"];
    return
  end
  width = max(arrayfun(@(value) numel(sprintf(pattern, value)), values(:)));
  column = sprintf('%%%d%s', width + 4, pattern(2:end));
  text = [text sprintf([repmat(column, 1, columns(values)) '\n'], values.')];
end
