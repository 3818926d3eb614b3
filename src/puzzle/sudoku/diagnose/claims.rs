//! Naming a mistake where a program gives only a yes or a no: by the flawed search that says the same.

use super::hints::{named, overflow};
use crate::model::Mistake;
use crate::puzzle::Attempt;
use crate::puzzle::mistake::MistakeKind;
use crate::puzzle::sudoku::flaws::{FLAWS, Flaw, ORDERS};
use crate::puzzle::sudoku::problem::Board;

/// Fewer cases than this fit too many explanations.
const FEWEST_CASES: usize = 8;

pub struct ClaimRun<'a> {
    pub attempt: &'a Attempt<'a>,
    pub clues: Board,
    pub solvable: bool,
    /// `None` unless it ran to its end and said yes or no.
    pub said: Option<bool>,
}

pub fn name_from_claims(runs: &[ClaimRun]) -> Vec<Mistake> {
    if let Some(mistake) = overflow(runs.iter().map(|run| run.attempt)) {
        return vec![mistake];
    }
    let answered: Vec<&ClaimRun> = runs.iter().filter(|run| run.said.is_some()).collect();
    if answered.len() < FEWEST_CASES || answered.iter().all(|run| run.said == Some(run.solvable)) {
        return Vec::new();
    }
    if answered.iter().all(|run| run.said == Some(true)) {
        let hint = "Your search reports a solution to every puzzle, even where there is none. Does each call \
                    use what the calls that it makes return?";
        return vec![MistakeKind::ResultDropped.with_hint(hint)];
    }

    let acts_like = |flaw: &Flaw| {
        ORDERS.iter().any(|&order| {
            let says = |run: &ClaimRun| flaw.answer(&run.clues, order).map(|grid| grid.is_some());
            answered.iter().all(|run| says(run).is_none_or(|said| run.said == Some(said)))
        })
    };
    let alike: Vec<Mistake> = FLAWS.into_iter().filter(acts_like).map(named).collect();
    // If two different mistakes say the same, neither is known.
    let first = alike.first().filter(|first| alike.iter().all(|other| other == *first));
    first.cloned().into_iter().collect()
}
