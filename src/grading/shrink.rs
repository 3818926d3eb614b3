//! Finding a smaller input on which a program fails in the same way. Never changes a mark.

use std::time::Duration;

use super::evidence::Exchange;
use super::execution::{CaseRuns, Execution};
use crate::exercise::Exercise;
use crate::model::{Case, Shrunk, VerdictKind};

/// A count and not a time, so that the feedback is the same on a busy machine.
const MOST_WARM_RUNS: usize = 150;
/// A fresh JVM or Octave costs as much as dozens of warm runs.
const MOST_COLD_RUNS: usize = 12;

/// Also gives the input in its stored form.
pub fn shrink(
    exercise: &Exercise,
    cases: &[Case],
    runs: &CaseRuns,
    execution: &mut Execution,
) -> Option<(Shrunk, Case)> {
    let puzzle = exercise.puzzle()?;
    // A hidden case would show through its smaller self.
    let mut verdicts = cases.iter().zip(&runs.judged.verdicts);
    let (case, failure) = verdicts.find(|(case, verdict)| !case.hidden && !verdict.passed())?;
    if !matches!(
        failure.kind,
        VerdictKind::WrongAnswer | VerdictKind::RuntimeError | VerdictKind::StackOverflow
    ) {
        return None;
    }

    let limit = execution.runner.whole_limit().with_cpu(Duration::from_secs(1));
    // An overflow fills a whole stack, and ends the warm runtime of some languages.
    let is_costly = execution.runner.starts_slowly(execution.start)
        || (failure.kind == VerdictKind::StackOverflow
            && execution.runner.starts_slowly(crate::language::Start::Cold));
    let mut runs_left = if is_costly { MOST_COLD_RUNS } else { MOST_WARM_RUNS };
    let mut candidates = puzzle.smaller(&case.input).into_iter();
    let mut smallest = None;
    while let Some(input) = candidates.next().filter(|_| runs_left > 0) {
        runs_left -= 1;
        let smaller = Case::new(&case.name, input);
        let outcome = execution
            .within(limit, |it| it.run(&smaller, it.start))
            .ok()
            .filter(|outcome| !outcome.has_timed_out());
        let Some(outcome) = outcome else { break };
        let verdict = runs.judged.judge_another(&smaller, &outcome, exercise, &execution.contract)?;
        if (verdict.kind, verdict.fault, &verdict.location)
            == (failure.kind, failure.fault, &failure.location)
        {
            candidates = puzzle.smaller(&smaller.input).into_iter();
            let Exchange { input, output, returned } =
                Exchange::of(exercise, &execution.contract, &smaller, &outcome, &verdict);
            smallest = Some((
                Shrunk { from: case.name.clone(), input, output, returned, printed: None, verdict },
                smaller,
            ));
        }
    }
    smallest
}
