function value = convertCharsToStrings(value)
  if ischar(value)
    value = string(value(:)');
  elseif iscellstr(value)
    value = string(value);
  end
end
