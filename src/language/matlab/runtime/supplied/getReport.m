function report = getReport(failure, varargin)
  report = failure.message;
end
