function judge = make_judge(task, student)
  judge = @(one) existence_fault(answer_in(task, one, call_student(task, student, one), {}), one);
end

function fault = existence_fault(answer, one)
  fault = '';
  is_yes = ~says_there_is_none(answer);
  is_a_flag = ~isempty(answer.found) && ~strcmp(answer.place, 'printed');
  if is_yes && ~is_a_flag && is_one_number(answer.value)
    fault = sprintf('it returned %g, which is neither true nor false.', answer.value);
  elseif ~is_yes && ~is_a_flag && isempty(answer.value) && strcmp(answer.place, 'printed')
    fault = 'it printed nothing.';
  elseif is_yes ~= one.is_solvable
    words = {'no', 'yes'};
    fault = sprintf('its answer is %s, but the right one is %s.', words{1 + is_yes}, words{1 + one.is_solvable});
  end
end
