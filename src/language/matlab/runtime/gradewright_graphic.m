classdef gradewright_graphic
% A handle to something that was never drawn. It takes any property and keeps none.
  methods
    function varargout = subsref(handle, ~), varargout = {handle}; end
    function handle = subsasgn(handle, ~, ~), end
    function handle = horzcat(varargin), handle = gradewright_graphic(); end
    function handle = vertcat(varargin), handle = gradewright_graphic(); end
    function number = double(~), number = 1; end
    function yes = isvalid(~), yes = true; end
    function yes = ishandle(~), yes = true; end
    function yes = ishghandle(~), yes = true; end
    function yes = isgraphics(varargin), yes = true; end
    function delete(~), end
    function disp(~), end
  end
end
