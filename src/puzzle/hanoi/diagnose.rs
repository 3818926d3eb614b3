//! Naming a Hanoi program's mistake from what it did over all its cases.

use std::cmp::Reverse;

use super::check::{self, Fault, Move};
use crate::model::{Ending, Mistake};
use crate::puzzle::Attempt;
use crate::puzzle::mistake::MistakeKind;

/// One case, and what the program made of it.
pub struct TowerRun<'a> {
    pub attempt: &'a Attempt<'a>,
    pub disks: u32,
    /// All that it gave, whether or not they are part of its answer.
    pub moves: Vec<Move>,
    pub fault: Option<Fault>,
}

impl TowerRun<'_> {
    /// The mistake that this case alone points to.
    fn mistake(&self) -> Option<MistakeKind> {
        match self.fault? {
            Fault::LargerOnSmaller { .. } => Some(MistakeKind::LargerOnSmaller),
            Fault::WrongDisk { .. } => Some(MistakeKind::WrongDisk),
            Fault::EmptyPeg => Some(MistakeKind::EmptyPeg),
            Fault::NotMinimal => Some(MistakeKind::NotMinimal),
            // A crash may have cut the moves short.
            Fault::EndsOnSpare => self.attempt.ran_to_the_end().then_some(MistakeKind::WrongPeg),
            Fault::Unfinished => self.attempt.ran_to_the_end().then_some(MistakeKind::Unfinished),
            Fault::UnknownPeg | Fault::SamePeg => None,
        }
    }
}

/// `{verb}` is what the program does with its moves.
const HINTS: [(MistakeKind, &str); 6] = [
    (
        MistakeKind::LargerOnSmaller,
        "A disk lands on a smaller one. Before a disk can move, all the smaller ones must be out of the way \
         on the third peg: check which peg plays which part in each recursive call.",
    ),
    (
        MistakeKind::WrongDisk,
        "A move names a disk that is not on top of its peg. Disk 1 is the smallest: check the number that \
         you {verb}, and the order of the pegs in each recursive call.",
    ),
    (
        MistakeKind::EmptyPeg,
        "A move takes a disk from an empty peg. Each recursive call must start from the peg where its disks \
         are by then.",
    ),
    (
        MistakeKind::WrongPeg,
        "Your moves are legal, but the tower ends on the spare peg. Check the order of the pegs in your \
         first call.",
    ),
    (
        MistakeKind::Unfinished,
        "Your moves are legal, but they stop before the whole tower has arrived. Check that you use the \
         whole number of disks, and that the smaller disks follow the largest.",
    ),
    (
        MistakeKind::NotMinimal,
        "The tower arrives, but with more moves than it needs. Each disk can go straight to its goal once \
         the smaller ones are out of the way.",
    ),
];

pub fn name(cases: &[TowerRun]) -> Vec<Mistake> {
    // Any one move solves one disk, so that tower proves nothing.
    if cases.iter().any(|case| case.disks > 1 && repeats_its_answer(case)) {
        return Vec::new();
    }
    if is_endless(cases) {
        let hint = "Your function calls itself without end. Every call must be for fewer disks, and every \
                    number of disks must lead to a case that makes no call.";
        return vec![MistakeKind::NoBaseCase.with_hint(hint)];
    }
    let verb = if cases.iter().any(|case| case.attempt.answer.is_some()) { "give" } else { "print" };
    if ignores_input(cases) {
        let hint = format!(
            "You {verb} the same moves whatever the number of disks. Use the number that you are given."
        );
        return vec![MistakeKind::IgnoresInput.with_hint(hint)];
    }

    // The mistake that most cases show comes first, and of equals the one that the smallest tower shows.
    let mut votes = Vec::new();
    for (kind, hint) in HINTS {
        let showing = cases.iter().filter(|case| case.mistake() == Some(kind));
        if let Some(smallest) = showing.clone().map(|case| case.disks).min() {
            votes.push((Reverse(showing.count()), smallest, kind.with_hint(hint.replace("{verb}", verb))));
        }
    }
    votes.sort_by_key(|&(cases, smallest, _)| (cases, smallest));
    votes.into_iter().map(|(.., mistake)| mistake).collect()
}

fn ignores_input(cases: &[TowerRun]) -> bool {
    check::same_moves(cases.iter().map(|case| (case.disks, &case.moves[..])))
        && cases.iter().all(|case| case.attempt.ran_to_the_end())
        && (cases[0].moves.len() > 3 || check::height_solved(&cases[0].moves) == Some(2))
}

fn is_endless(cases: &[TowerRun]) -> bool {
    cases.iter().any(|case| match case.attempt.ending {
        Ending::StackOverflow(_) => true,
        // Far more moves than any detour would explain.
        Ending::OutputLimit => case.disks <= 5 && case.moves.len() > 1_000,
        _ => false,
    })
}

/// Whether it solves the tower again and again, as a loop that never sees the end of its input does.
fn repeats_its_answer(case: &TowerRun) -> bool {
    let runs = case.moves.chunks_exact(check::fewest_moves(case.disks));
    *case.attempt.ending == Ending::OutputLimit
        && runs.len() > 2
        && runs.take(3).all(|run| check::moves_a_tower(case.disks, run))
}
