function gradewright_end(status)
% Ends a case. A fork skips Octave's slow tidying up by killing itself, which the server reads as
% status 0, or by becoming a program that only exits.
  fflush(stdout);
  fflush(stderr);
  if strcmp(getenv('GRADEWRIGHT_START'), 'warm')
    if status == 0
      kill(getpid(), SIG().KILL);
    end
    exec('/bin/sh', {'-c', sprintf('exit %d', mod(status, 256))});
  end
  builtin('exit', status);
end
