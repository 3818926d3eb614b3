function sudoku_main
global M
M = load('input.txt');
if tryCell(1)
    fprintf([repmat('%5.1f', 1, 9) '\n'], M');
else
    fprintf('Dead end everywhere - check your puzzle!\n');
end

function ok = tryCell(k)
global M
ok = true;
if k > 81, return; end
r = ceil(k/9); c = k - 9*(r-1);
if M(r,c) > 0, ok = tryCell(k+1); return; end
b = M(3*ceil(r/3)-(0:2), 3*ceil(c/3)-(0:2));
seen = [M(r,:) M(:,c)' b(:)'];
for v = 1:9
    if all(seen ~= v)
        M(r,c) = v;
        if tryCell(k+1), return; end
    end
end
M(r,c) = 0;
ok = false;
