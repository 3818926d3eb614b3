function p = trace_route(r, c)
global M
p = [];
if r < 1 || c < 1 || r > size(M,1) || c > size(M,2) || M(r,c) == '#'
    return
end
if M(r,c) == 'F'
    p = [r; c];
    return
end
M(r,c) = '#';
for d = [0 1 0 -1; 1 0 -1 0]
    p = trace_route(r + d(1), c + d(2));
    if ~isempty(p)
        p = [[r; c] p];
        return
    end
end
end
