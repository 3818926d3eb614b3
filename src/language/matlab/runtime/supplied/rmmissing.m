function values = rmmissing(values, dimension = 1)
  if isnumeric(values) && isvector(values)
    values(isnan(values)) = [];
  elseif isnumeric(values) && dimension == 1
    values(any(isnan(values), 2), :) = [];
  elseif isnumeric(values)
    values(:, any(isnan(values), 1)) = [];
  elseif iscell(values)
    values(cellfun('isempty', values)) = [];
  end
end
