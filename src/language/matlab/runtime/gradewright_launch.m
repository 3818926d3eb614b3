function gradewright_launch()
% Runs one case. Warm, only a fork of the server gets as far as the student's code.
  crash_dumps_octave_core(false);
  ignore_function_time_stamp('all');
  split_long_rows(false);
  max_recursion_depth(5000);
  max_stack_depth(50000);
  try
    switch getenv('GRADEWRIGHT_START')
      case 'parse'
        cellfun(@__parse_file__, ostrsplit(getenv('GRADEWRIGHT_NAMES'), "\n"));
        gradewright_end(0);
      case 'warm'
        gradewright_serve();
    end
    trace_file = stat('.gradewright-trace');
    if ~isempty(trace_file)
      setenv('GRADEWRIGHT_TRACE', sprintf('%d', trace_file.size));
    end
    evalin('base', 'gradewright_main');
  catch failure
    gradewright_report(failure);
    gradewright_end(1);
  end
  gradewright_end(0);
end
