function gradewright_expect(holds)
% For drivers: unless this holds of the function's results, says which signature was expected.
  if ~holds
    error('gradewright:misshapen', 'the function returns something else');
  end
end
