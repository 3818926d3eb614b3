clc; clear all; close all;
N = input('Number of discs: ');
disp('  disc  from    to')
total = towers(N, 1, 3, 2)
