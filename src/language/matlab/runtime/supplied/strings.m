function texts = strings(varargin)
  texts = string(cell(size(zeros(varargin{:}))));
end
