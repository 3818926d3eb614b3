//! Reading, explaining and diagnosing all of one submission's answers.

use super::diagnose::{self, ClaimRun, SudokuRun};
use super::read::GridAnswer;
use super::{explain, problem, solve};
use crate::contract::Cells;
use crate::puzzle::denial::UsualLines;
use crate::puzzle::existence::{YesOrNo, YesOrNoReader};
use crate::puzzle::{Attempt, Verdicts};

pub fn judge_grids(attempts: &[Attempt], cells: Cells) -> Verdicts {
    let texts: Vec<_> = attempts.iter().map(Attempt::text).collect();
    let mut answers = Vec::new();
    for (attempt, text) in attempts.iter().zip(&texts) {
        answers.push(GridAnswer::find(attempt, text, &problem::read(attempt.input), &cells));
    }
    let answered = texts.iter().zip(&answers).filter(|(_, answer)| answer.complete_grid().is_some());
    let usual_lines = UsualLines::learn(answered.map(|(text, _)| text.as_ref()));

    let (mut verdicts, mut runs) = (Vec::new(), Vec::new());
    for ((attempt, text), mut answer) in attempts.iter().zip(&texts).zip(answers) {
        let clues = problem::read(attempt.input);
        let solvable = solve::is_solvable(&clues);
        answer.find_denial(text, &usual_lines);
        verdicts.push(explain::verdict(attempt, &answer, &clues, solvable));
        runs.push(SudokuRun { attempt, clues, solvable, fault: answer.fault(&clues, solvable), answer });
    }
    Verdicts {
        verdicts,
        mistakes: diagnose::name(&runs),
        allowed_by: None,
        reading: Box::new(move |attempt| {
            let (text, clues) = (attempt.text(), problem::read(attempt.input));
            let mut answer = GridAnswer::find(attempt, &text, &clues, &cells);
            answer.find_denial(&text, &usual_lines);
            explain::verdict(attempt, &answer, &clues, solve::is_solvable(&clues))
        }),
    }
}

/// Where only a yes or a no is asked for.
pub fn judge_claims(attempts: &[Attempt], cells: Cells) -> Verdicts {
    let texts: Vec<_> =
        attempts.iter().filter(|attempt| attempt.ran_to_the_end()).map(Attempt::text).collect();
    let reader = YesOrNoReader::settle(&texts.iter().map(AsRef::as_ref).collect::<Vec<_>>());

    let (mut verdicts, mut runs) = (Vec::new(), Vec::new());
    for attempt in attempts {
        let clues = problem::read(attempt.input);
        let (said, solvable) = (yes_or_no(&reader, attempt, &cells), solve::is_solvable(&clues));
        verdicts.push(explain::yes_or_no_verdict(attempt, &said, solvable));
        let said = said.as_bool().filter(|_| attempt.ran_to_the_end());
        runs.push(ClaimRun { attempt, clues, solvable, said });
    }
    Verdicts {
        verdicts,
        mistakes: diagnose::name_from_claims(&runs),
        allowed_by: None,
        reading: Box::new(move |attempt| {
            let solvable = solve::is_solvable(&problem::read(attempt.input));
            explain::yes_or_no_verdict(attempt, &yes_or_no(&reader, attempt, &cells), solvable)
        }),
    }
}

/// Showing a full grid is a way to say yes, and leaving the puzzle as it was is a function's way to say no.
fn yes_or_no(reader: &YesOrNoReader, attempt: &Attempt, cells: &Cells) -> YesOrNo {
    let text = attempt.text();
    let said = reader.read(attempt, &text);
    let is_only_a_grid = attempt.answer.is_some_and(|answer| answer.found.is_none());
    if said.as_bool().is_some() && !is_only_a_grid {
        return said;
    }
    let shown = GridAnswer::find(attempt, &text, &problem::read(attempt.input), cells);
    match (shown.complete_grid().copied(), shown.denial) {
        (Some(grid), _) => YesOrNo::Yes { line: grid.lines[0] },
        (None, Some((line, words))) => YesOrNo::No { line, words },
        (None, None) => said,
    }
}
