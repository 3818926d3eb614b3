function run(script)
% The student's scripts are on the path, and not in the working folder.
  [~, name] = fileparts(gradewright_plain(script));
  evalin('caller', name);
end
