function A = EraseBlob(A, i, j)
if i >= 1 && j >= 1 && i <= size(A, 1) && j <= size(A, 2) && A(i, j)
    A(i, j) = 0;
    A = EraseBlob(EraseBlob(A, i - 1, j), i + 1, j);
    A = EraseBlob(EraseBlob(A, i, j - 1), i, j + 1);
end
