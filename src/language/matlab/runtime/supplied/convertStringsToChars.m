function varargout = convertStringsToChars(varargin)
  varargout = cellfun(@gradewright_plain, varargin, 'UniformOutput', false);
end
