function yes = isStringScalar(value)
  yes = isstring(value) && isscalar(value);
end
