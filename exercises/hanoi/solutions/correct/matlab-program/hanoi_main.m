disks = input('How many disks? ');
towerOfHanoi(disks, 'A', 'B', 'C');

function towerOfHanoi(n, source, auxiliary, destination)
    if n > 0
        towerOfHanoi(n - 1, source, destination, auxiliary);
        fprintf('Move disk %d from peg %s to peg %s\n', n, source, destination);
        towerOfHanoi(n - 1, auxiliary, source, destination);
    end
end
