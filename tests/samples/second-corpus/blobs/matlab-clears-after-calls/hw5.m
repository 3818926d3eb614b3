B = readmatrix('input.txt');
n = 0;
for i = 1:size(B, 1)
    for j = 1:size(B, 2)
        if B(i, j)
            B = wipe(B, i, j);
            n = n + 1;
        end
    end
end
disp(['There are ' num2str(n) ' blobs'])

function B = wipe(B, i, j)
    if i < 1 || j < 1 || i > size(B, 1) || j > size(B, 2) || B(i, j) == 0
        return
    end
    B = wipe(B, i + 1, j);
    B = wipe(B, i - 1, j);
    B = wipe(B, i, j + 1);
    B = wipe(B, i, j - 1);
    B(i, j) = 0;
end
