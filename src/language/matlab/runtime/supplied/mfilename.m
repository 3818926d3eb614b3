function name = mfilename(~)
% As if the code lay in the working folder, beside its data.
  [~, name] = fileparts(dbstack()(2).file);
  if nargin > 0
    name = [pwd() filesep() name];
  end
end
