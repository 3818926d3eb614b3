//! Reading, explaining and diagnosing all of one submission's counts.

use super::diagnose::{self, BlobRun};
use super::problem::{self, BlobGrid, Connectivity};
use super::read::{BlobOutput, CountAnswer, CountReader};
use super::{explain, solve};
use crate::puzzle::{Attempt, Verdicts};

pub fn judge(connectivity: Connectivity, attempts: &[Attempt]) -> Verdicts {
    let grids: Vec<BlobGrid> = attempts.iter().map(|attempt| problem::read(attempt.input)).collect();
    let texts: Vec<_> = attempts.iter().map(Attempt::text).collect();
    let outputs: Vec<BlobOutput> =
        grids.iter().zip(&texts).map(|(grid, text)| BlobOutput::new(connectivity, grid, text)).collect();
    let whole = outputs.iter().zip(attempts).filter(|(_, attempt)| attempt.ran_to_the_end());
    let reader = CountReader::settle(&whole.map(|(output, _)| output).collect::<Vec<_>>());

    let mut verdicts = Vec::new();
    let mut runs = Vec::new();
    for ((attempt, grid), output) in attempts.iter().zip(&grids).zip(&outputs) {
        let answer = reader.read(attempt, output);
        verdicts.push(explain::verdict(attempt, connectivity, grid, output.expected, answer));
        let count = match answer {
            CountAnswer::Count { value, .. } if attempt.ran_to_the_end() => Some(value),
            _ => None,
        };
        runs.push(BlobRun { attempt, grid, count, expected: output.expected });
    }
    let other = connectivity.other();
    let fits_other = !runs.iter().all(BlobRun::is_right)
        && runs.iter().all(|run| run.count == Some(solve::count(run.grid, other)));
    Verdicts {
        verdicts,
        mistakes: diagnose::name(connectivity, &runs),
        allowed_by: fits_other.then(|| format!("puzzle.connectivity={}", other.number())),
        reading: Box::new(move |attempt| {
            let (grid, text) = (problem::read(attempt.input), attempt.text());
            let output = BlobOutput::new(connectivity, &grid, &text);
            explain::verdict(attempt, connectivity, &grid, output.expected, reader.read(attempt, &output))
        }),
    }
}
