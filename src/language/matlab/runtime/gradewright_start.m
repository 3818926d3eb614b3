% The script that Octave is started with.
warning('off', 'all');
if strcmp(getenv('GRADEWRIGHT_START'), 'warm')
  % A server starts with no path. It leaves out the folders that run code when they are added, and those that
  % are of no use without a screen. A program that needs one fails warm, and so is graded cold.
  addpath([getenv('GRADEWRIGHT_PATH') pathsep() ...
           genpath(__octave_config_info__('fcnfiledir'), 'private', 'optimization', 'pkg', 'java', ...
                   'gui', 'draw', 'appearance', 'audio', 'web')]);
else
  addpath(getenv('GRADEWRIGHT_PATH'));
end
gradewright_launch();
