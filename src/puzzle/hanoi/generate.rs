//! Making cases, and measuring what a case asks of a plain solution.

use super::check::Goal;
use crate::puzzle::{Cost, SeededRng};

/// More disks than this take Octave many seconds to print.
const MOST_QUICK: u32 = 14;

/// One odd tower and one even, since they start with different moves.
pub fn generate(rng: &mut SeededRng) -> [u64; 2] {
    [3 + 2 * rng.below(3) as u64, 4 + 2 * rng.below(3) as u64]
}

pub fn cost(goal: Goal, disks: u32) -> Cost {
    let advice = format!("printing so many moves is slow; use at most {MOST_QUICK} disks");
    Cost {
        depth: disks as usize + 1,
        too_slow: (disks > MOST_QUICK).then_some(advice),
        several_answers: goal.any_peg || !goal.minimal,
    }
}
