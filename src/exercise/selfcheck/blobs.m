function judge = make_judge(task, student)
  judge = @(one) count_fault(task, call_student(task, student, one), one);
end

function fault = count_fault(task, call, one)
  fault = '';
  counts = call.outputs(cellfun(@(output) isnumeric(output) && isscalar(output), call.outputs));
  verb = 'returned';
  if strcmp(task.result, 'printed') || (isempty(task.result) && isempty(call.outputs))
    counts = num2cell(fliplr(str2double(regexp(call.printed, '-?\d+(\.\d+)?', 'match'))));
    verb = 'printed';
  end
  if isempty(counts)
    fault = sprintf('it %s no number, and the count is %d.', verb, one.count);
  elseif counts{1} ~= one.count
    fault = sprintf('it %s %g, but the count is %d.', verb, counts{1}, one.count);
  end
end
