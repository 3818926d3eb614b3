function number = height(values)
  number = size(values, 1);
end
