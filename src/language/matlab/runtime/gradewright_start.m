% The script that Octave is started with.
warning('off', 'all');
if strcmp(getenv('GRADEWRIGHT_START'), 'warm')
  % A server starts with no path. It leaves out the folders that run code when they are added, and those that
  % are of no use without a screen. A program that needs one is run cold.
  addpath([getenv('GRADEWRIGHT_PATH') pathsep() ...
           genpath(__octave_config_info__('fcnfiledir'), 'private', 'optimization', 'pkg', 'java', ...
                   'gui', 'draw', 'appearance', 'audio', 'web')]);
  missing_function_hook('gradewright_missing');
else
  addpath(getenv('GRADEWRIGHT_PATH'));
end
gradewright_launch();
