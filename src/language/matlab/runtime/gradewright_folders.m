function [common, rare] = gradewright_folders()
% The folders of Octave's own library. Its plug-ins count as rarely used.
  top = __octave_config_info__('fcnfiledir');
  folders = glob({[top '/[a-z]*/'], [top '/plot/*/']});
  rare_names = '/(optimization|ode|geometry|audio|web|gui|draw|appearance)/$';
  is_rare = ~cellfun('isempty', regexp(folders, rare_names));
  common = [{top}; folders(~is_rare)];
  rare = [folders(is_rare); __octave_config_info__('octfiledir')];
end
