% Expects: function value = {{function}}(m, n)
numbers = dlmread('{{input_file}}');
value = gradewright_call(@{{function}}, numbers(1), numbers(2));
gradewright_expect(isscalar(value) && isnumeric(value));
fprintf('%d\n', value);
