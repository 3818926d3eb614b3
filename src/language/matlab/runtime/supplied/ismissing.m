function missing = ismissing(values)
  if isnumeric(values)
    missing = isnan(values);
  elseif iscell(values)
    missing = cellfun('isempty', values);
  else
    missing = false(size(values));
  end
end
