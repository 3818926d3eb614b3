function S = backtrack(P)
[c, r] = find(P' == 0, 1);
if isempty(r), S = P; return; end
B = P(3*ceil(r/3)-2:3*ceil(r/3), 3*ceil(c/3)-2:3*ceil(c/3));
free = true(1, 10);
free([P(r,:), P(:,c)', B(:)'] + 1) = false;
for v = find(free(2:end))
    P(r,c) = v;
    S = backtrack(P);
    if ~isempty(S), return; end
end
S = [];
