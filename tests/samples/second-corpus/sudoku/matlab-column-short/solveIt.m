A = load('input.txt');
[A, done] = place(A);
if done == 1
    disp(num2str(A))
else
    disp('no answer')
end

function [A, done] = place(A)
    [j, i] = find(A' == 0, 1);
    done = isempty(i);
    if done, return; end
    sq = A(3*ceil(i/3)-2:3*ceil(i/3), 3*ceil(j/3)-2:3*ceil(j/3));
    taken = [A(i,:), A(1:i,j)', sq(:)'];
    for d = 1:9
        if ~any(taken == d)
            A(i,j) = d;
            [B, done] = place(A);
            if done, A = B; return; end
        end
    end
end
