clear, clc
P = load('input.txt')
tic
S = backtrack(P);
toc
if isempty(S)
    disp('Sorry, this puzzle is not solvable')
else
    fprintf('Answer = %s\n', mat2str(S));
end
