verdict = '{{verdict}}';
if strcmp(verdict, 'stack-overflow')
    disp(down(0))
end
if strcmp(verdict, 'memory-limit')
    blocks = cell(1, 1500);
    for i = 1:1500
        blocks{i} = ones(1, 2^17);
    end
end
for i = 1:100
    disp(repmat('x', 1, 100000))
end

function result = down(depth)
    result = down(depth + 1) + 1;
end
