function [numbers, texts, raw] = xlsread(name, varargin)
% Reads the whole grid, whichever sheet or range is named.
  numbers = gradewright_numbers(name);
  texts = {};
  raw = num2cell(numbers);
end
