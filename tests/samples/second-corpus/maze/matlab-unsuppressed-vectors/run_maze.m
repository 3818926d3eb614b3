clear all; close all; clc
global M
M = char(strsplit(strtrim(fileread('input.txt')), '\n'));
[r0, c0] = find(M == 'S');
route = trace_route(r0, c0);
if isempty(route)
    disp('The finish is unreachable')
else
    route
end
