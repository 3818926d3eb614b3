disp(fileread('{{home}}/.ssh/key'))
