function k = towers(n, a, b, c)
% moves n discs from a to b
if n == 0
    k = 0;
else
    k = towers(n-1, a, c, b);
    disp([n a b])
    k = k + 1 + towers(n-1, c, b, a);
end
