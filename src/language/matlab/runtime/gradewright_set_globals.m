function gradewright_set_globals(gradewright_slots)
% Gives the case's state to the student's global variables. Our names are ones that theirs cannot hide.
  for gradewright_slot = gradewright_slots(strcmp({gradewright_slots.target}, 'global'))(:)'
    eval(['global ' gradewright_slot.name '; ' gradewright_slot.name ' = gradewright_slot.value;']);
  end
end
