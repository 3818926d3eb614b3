% The script that Octave is started with.
warning('off', 'all');
if strcmp(getenv('GRADEWRIGHT_START'), 'warm')
  % A server starts with no path, and leaves out the folders that run code when they are added: a third of a
  % start. A program that needs one fails warm, and so is graded cold.
  addpath([getenv('GRADEWRIGHT_PATH') pathsep() ...
           genpath(__octave_config_info__('fcnfiledir'), 'optimization', 'private')]);
else
  addpath(getenv('GRADEWRIGHT_PATH'));
end
gradewright_launch();
