//! Reading, explaining and diagnosing all of one submission's counts.

use super::diagnose::{self, BlobRun};
use super::problem::{self, BlobGrid, Connectivity};
use super::read::{BlobOutput, CountAnswer, CountReader};
use super::{explain, solve};
use crate::model::Verdict;
use crate::puzzle::diagnose::PuzzleRun;
use crate::puzzle::{Attempt, Verdicts};
use crate::reading::{Wordings, number};

pub fn judge(connectivity: Connectivity, attempts: &[Attempt], settled: &Wordings) -> Verdicts {
    let grids: Vec<BlobGrid> = attempts.iter().map(|attempt| problem::read(attempt.input)).collect();
    let texts: Vec<_> = attempts.iter().map(Attempt::text).collect();
    let outputs: Vec<BlobOutput> =
        grids.iter().zip(&texts).map(|(grid, text)| BlobOutput::new(grid, text)).collect();
    let whole = outputs.iter().zip(attempts).filter(|(_, attempt)| attempt.ran_to_the_end());
    let reader = CountReader::settle(&whole.map(|(output, _)| output).collect::<Vec<_>>(), settled);
    let answers: Vec<CountAnswer> =
        attempts.iter().zip(&outputs).map(|(it, output)| reader.read(it, output)).collect();

    let mut runs = Vec::new();
    for ((attempt, grid), answer) in attempts.iter().zip(&grids).zip(&answers) {
        runs.push(BlobRun::new(attempt, grid, answer, solve::count(grid, connectivity)));
    }
    let other = connectivity.other();
    let fits_other = !runs.iter().all(BlobRun::passed)
        && runs.iter().all(|run| run.count == Some(solve::count(run.grid, other)));
    Verdicts {
        verdicts: verdicts(connectivity, &runs, &answers),
        mistakes: diagnose::name(connectivity, &runs),
        allowed_by: fits_other.then(|| format!("puzzle.connectivity={}", other.number())),
        reading: Box::new(move |attempt| {
            let (grid, text) = (problem::read(attempt.input), attempt.text());
            let answer = reader.read(attempt, &BlobOutput::new(&grid, &text));
            explain::verdict(attempt, connectivity, &grid, solve::count(&grid, connectivity), &answer)
        }),
    }
}

fn verdicts(connectivity: Connectivity, runs: &[BlobRun], answers: &[CountAnswer]) -> Vec<Verdict> {
    let expected: Vec<String> = runs.iter().map(|run| run.expected.to_string()).collect();
    let readings: Vec<_> =
        answers.iter().zip(&expected).map(|(it, wanted)| (&it.numbers, &wanted[..])).collect();
    let undecided = number::undecided(&readings, None, explain::ADVICE);
    let mut verdicts = Vec::new();
    for ((run, answer), undecided) in runs.iter().zip(answers).zip(undecided) {
        let plain = || explain::verdict(run.attempt, connectivity, run.grid, run.expected, answer);
        verdicts.push(undecided.unwrap_or_else(plain));
    }
    verdicts
}
