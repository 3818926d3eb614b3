function number = width(values)
  number = size(values, 2);
end
