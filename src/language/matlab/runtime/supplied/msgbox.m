function handle = msgbox(message, varargin)
% Prints the message.
  fprintf('%s\n', gradewright_texts(message){:});
  if nargout > 0
    handle = gradewright_graphic();
  end
end
