function count = CountBlobs(A)
count = 0;
while any(A(:))
    [i, j] = find(A, 1);
    A = EraseBlob(A, i, j);
    count = count + 1;
end
