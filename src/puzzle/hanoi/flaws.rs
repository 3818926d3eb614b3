//! Which towers the usual mistakes get right all the same.

use super::check::Goal;
use crate::puzzle::mistake::MistakeKind;

/// The mistakes that towers of these heights let through, each with a height that catches it.
pub fn survivors(goal: Goal, heights: &[u32]) -> Vec<(MistakeKind, u32)> {
    use MistakeKind::{EmptyPeg, LargerOnSmaller, NotMinimal, Unfinished, WrongDisk};
    let mut missed = Vec::new();
    // A slip in a recursive call's pegs can leave one or two disks right.
    if heights.iter().all(|&disks| disks < 3) {
        missed.extend([LargerOnSmaller, WrongDisk, EmptyPeg, Unfinished].map(|mistake| (mistake, 4)));
        missed.extend(goal.minimal.then_some((NotMinimal, 4)));
    }
    // A loop that always starts the same way reaches the last peg for every second height.
    let lacks_parity = |disks: &u32| heights.iter().all(|height| height % 2 != disks % 2);
    if let Some(disks) = [3, 4].into_iter().find(lacks_parity).filter(|_| !goal.any_peg) {
        missed.push((MistakeKind::WrongPeg, disks));
    }
    if heights.windows(2).all(|pair| pair[0] == pair[1]) {
        missed.push((MistakeKind::IgnoresInput, if heights.contains(&5) { 4 } else { 5 }));
    }
    if !heights.contains(&1) {
        missed.push((MistakeKind::NoBaseCase, 1));
    }
    missed
}
