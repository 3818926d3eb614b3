//! Finding a smaller input on which a program fails in the same way. Never changes a mark.

use std::time::{Duration, Instant};

use super::evidence::output_around;
use super::sitting::{Sat, Sitting};
use crate::exercise::Exercise;
use crate::model::{Case, Shrunk, Verdict};

const BUDGET: Duration = Duration::from_secs(1);

pub fn shrink(exercise: &Exercise, cases: &[Case], sat: &Sat, sitting: &mut Sitting) -> Option<Shrunk> {
    let puzzle = exercise.puzzle()?;
    // A hidden case would show through its smaller self.
    let (case, failure) =
        cases.iter().zip(&sat.findings.rulings).find(|(case, ruling)| !case.hidden && !ruling.passed())?;
    if !matches!(failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::StackOverflow) {
        return None;
    }
    let began = Instant::now();
    let mut smallest: Option<Shrunk> = None;
    'smaller: loop {
        for input in puzzle.smaller(smallest.as_ref().map_or(&case.input, |shrunk| &shrunk.input)) {
            let Some(left) = BUDGET.checked_sub(began.elapsed()) else { break };
            sitting.runner.hurry(left);
            let Ok(outcome) = sitting.runner.run(&input, sitting.start) else { break };
            let ruling = sat.findings.judge_another(&input, &outcome, exercise)?;
            if (ruling.verdict, ruling.kind, &ruling.location)
                == (failure.verdict, failure.kind, &failure.location)
            {
                let output = output_around(&outcome.stdout, ruling.output_line);
                smallest = Some(Shrunk { from: case.name.clone(), input, output, ruling });
                continue 'smaller;
            }
        }
        return smallest;
    }
}
