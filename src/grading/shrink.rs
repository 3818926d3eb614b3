//! Finding a smaller input on which a program fails in the same way. Never changes a mark.

use std::time::{Duration, Instant};

use super::evidence::output_around;
use super::execution::{CaseRuns, Execution};
use crate::exercise::Exercise;
use crate::model::{Case, Shrunk, VerdictKind};

const BUDGET: Duration = Duration::from_secs(1);

pub fn shrink(
    exercise: &Exercise,
    cases: &[Case],
    runs: &CaseRuns,
    execution: &mut Execution,
) -> Option<Shrunk> {
    let puzzle = exercise.puzzle()?;
    // A hidden case would show through its smaller self.
    let (case, failure) =
        cases.iter().zip(&runs.judged.verdicts).find(|(case, verdict)| !case.hidden && !verdict.passed())?;
    if !matches!(
        failure.kind,
        VerdictKind::WrongAnswer | VerdictKind::RuntimeError | VerdictKind::StackOverflow
    ) {
        return None;
    }
    let began = Instant::now();
    let mut smallest: Option<Shrunk> = None;
    'smaller: loop {
        for input in puzzle.smaller(smallest.as_ref().map_or(&case.input, |shrunk| &shrunk.input)) {
            let Some(left) = BUDGET.checked_sub(began.elapsed()) else { break };
            execution.runner.hurry(left);
            let Ok(outcome) = execution.runner.run(&input, execution.start) else { break };
            let verdict = runs.judged.judge_another(&input, &outcome, exercise)?;
            if (verdict.kind, verdict.fault, &verdict.location)
                == (failure.kind, failure.fault, &failure.location)
            {
                let output = output_around(&outcome.stdout, verdict.output_line);
                smallest = Some(Shrunk { from: case.name.clone(), input, output, verdict });
                continue 'smaller;
            }
        }
        return smallest;
    }
}
