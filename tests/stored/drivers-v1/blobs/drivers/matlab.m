% Expects: function count = {{function}}(grid)
blobs = gradewright_call(@{{function}}, dlmread('{{input_file}}'));
gradewright_expect(isscalar(blobs) && (isnumeric(blobs) || islogical(blobs)));
fprintf('%d\n', blobs);
