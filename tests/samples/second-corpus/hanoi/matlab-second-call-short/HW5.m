%% Homework 5, problem 2
n = input('how many disks?\n');
shiftTower(n, 'A', 'B', 'C');
disp('finished')

function shiftTower(n, S, A, D)
    if n < 1, return, end
    shiftTower(n-1, S, D, A);
    disp(['disk ' num2str(n) ' : ' S ' ---> ' D]);
    shiftTower(n-2, A, S, D);
end
