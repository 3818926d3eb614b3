tic
A = load('input.txt');
[rows, cols] = size(A)
CountBlobs(A)
toc
