function call = gradewright_probe(kind, number, varargin)
% Reports the start ('>') of a call at the site `number`, or the return ('<') of the call `number`, with its
% values. trace/tree.rs describes the events.
  persistent calls = 0 most_calls = sscanf(getenv('GRADEWRIGHT_TRACE'), '%d');
  if kind == '>'
    if calls == 0
      mlock();
    end
    calls = calls + 1;
    if calls > most_calls
      fputs(stdout, "\036!\035");
      gradewright_end(0);
    end
    call = calls;
    event = sprintf("\036>%d\037%d", call, number);
  else
    event = sprintf("\036<%d", number);
  end
  for value = varargin
    % Octave is slow to make calls, so the usual values take as few as they can.
    is_numeric = isnumeric(value{1});
    if is_numeric && isscalar(value{1})
      event = sprintf("%s\037%.10g", event, value{1});
    elseif is_numeric && ~isrow(value{1})
      event = sprintf("%s\037#%d", event, max(size(value{1})));
    else
      event = [event "\037" shown(value{1})];
    end
  end
  fputs(stdout, [event "\035"]);
end

function text = shown(value)
  if islogical(value) && isscalar(value)
    text = merge(value, 'true', 'false');
  elseif isobject(value) || isstruct(value) || is_function_handle(value)
    text = '?';
    if isa(value, 'string') && isscalar(value)
      text = char(value);
    end
  elseif ~isrow(value) || iscell(value) || (numel(value) > 6 && ~ischar(value))
    text = sprintf('#%d', max(size(value)));
  elseif ischar(value)
    text = value;
  else
    text = ['[' sprintf('%.10g, ', value(1:end - 1)) sprintf('%.10g]', value(max(end, 1):end))];
  end
end
