m = char(strsplit(strtrim(fileread('input.txt'))));
d = inf(size(m) + 2);
[r, c] = find(m == 'S');
d(r+1, c+1) = 0;
q = [r c];
moves = [0 1; 1 0; 0 -1; -1 0];
while ~isempty(q)
    p = q(1, :); q(1, :) = [];
    for k = 1:4
        n = p + moves(k, :);
        if all(n >= 1) && all(n <= size(m)) && m(n(1), n(2)) ~= '#' && isinf(d(n(1)+1, n(2)+1))
            d(n(1)+1, n(2)+1) = d(p(1)+1, p(2)+1) + 1;
            q(end+1, :) = n;
        end
    end
end
[r, c] = find(m == 'F');
if isinf(d(r+1, c+1))
    fprintf('Distance to finish: Inf\n');
else
    fprintf('Distance to finish: %d\n', d(r+1, c+1));
    while d(r+1, c+1) > 1
        [~, k] = min([d(r+1, c+2), d(r+2, c+1), d(r+1, c), d(r, c+1)]);
        r = r + moves(k, 1); c = c + moves(k, 2);
        m(r, c) = '*';
    end
    disp(m)
end
