% The script that Octave is started with.
warning('off', 'all');
addpath(getenv('GRADEWRIGHT_PATH'));
gradewright_launch();
