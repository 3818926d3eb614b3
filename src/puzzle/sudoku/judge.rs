//! Reading, explaining and diagnosing all of one submission's answers.

use super::diagnose::{self, SudokuRun};
use super::read::{GridReader, SudokuOutput};
use super::{explain, problem, solve};
use crate::contract::Cells;
use crate::puzzle::diagnose::PuzzleRun;
use crate::puzzle::{Attempt, Verdicts, existence};
use crate::reading::Wordings;

pub fn judge(only_existence: bool, attempts: &[Attempt], cells: &Cells, settled: &Wordings) -> Verdicts {
    let texts: Vec<_> = attempts.iter().map(Attempt::text).collect();
    let outputs: Vec<SudokuOutput> = attempts
        .iter()
        .zip(&texts)
        .map(|(it, text)| SudokuOutput::new(problem::read(it.input), text))
        .collect();
    let whole = outputs.iter().zip(attempts).filter(|(_, attempt)| attempt.ran_to_the_end());
    let reader = GridReader::settle(&whole.map(|(output, _)| output).collect::<Vec<_>>(), cells, settled);
    let explain = if only_existence { explain::yes_or_no_verdict } else { explain::verdict };

    let (mut verdicts, mut runs) = (Vec::new(), Vec::new());
    for (attempt, output) in attempts.iter().zip(&outputs) {
        let (answer, clues) = (reader.read(attempt, output), output.clues);
        let solvable = solve::is_solvable(&clues);
        verdicts.push(explain(attempt, &answer, &clues, solvable));
        runs.push(SudokuRun {
            attempt,
            clues,
            solvable,
            only_existence,
            fault: answer.fault(&clues, solvable),
            answer,
        });
    }
    // The echo of a puzzle that has no blanks is no solution.
    let says_only_whether = !runs.iter().all(SudokuRun::passed)
        && runs.iter().any(|run| !run.solvable)
        && runs.iter().all(|run| run.is_finished() && run.answer.yes_or_no() == Some(run.solvable))
        && runs.iter().all(|run| run.answer.complete_grid().is_none() || !run.clues.contains(&0));
    Verdicts {
        verdicts,
        mistakes: if says_only_whether { Vec::new() } else { diagnose::name(&runs) },
        allowed_by: says_only_whether.then(|| existence::SETTING.to_owned()),
        reading: Box::new(move |attempt| {
            let (text, clues) = (attempt.text(), problem::read(attempt.input));
            let answer = reader.read(attempt, &SudokuOutput::new(clues, &text));
            explain(attempt, &answer, &clues, solve::is_solvable(&clues))
        }),
    }
}
