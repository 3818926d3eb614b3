//! Naming a Hanoi program's mistake from what it did over all its cases.

use super::check::{self, Move};
use crate::model::{Ending, Mistake, Verdict};
use crate::puzzle::Attempt;

/// One case, and what the program made of it.
pub struct Seen<'a> {
    pub attempt: &'a Attempt<'a>,
    pub disks: u32,
    pub moves: Vec<Move>,
    pub verdict: Verdict,
}

/// Kinds of fault that are mistakes' names too.
pub const HINTS: [(&str, &str); 6] = [
    (
        "larger-on-smaller",
        "A disk lands on a smaller one. Before a disk can move, all the smaller ones must be out of the way on \
         the third peg: check which peg plays which part in each recursive call.",
    ),
    (
        "wrong-disk",
        "A move names a disk that is not on top of its peg. Disk 1 is the smallest: check the number that you \
         print, and the order of the pegs in each recursive call.",
    ),
    (
        "empty-peg",
        "A move takes a disk from an empty peg. Each recursive call must start from the peg where its disks are \
         by then.",
    ),
    (
        "wrong-peg",
        "Your moves are legal, but the tower ends on the spare peg. Check the order of the pegs in your first call.",
    ),
    (
        "unfinished",
        "Your moves are legal, but they stop before the whole tower has arrived. Check that you use the whole \
         number of disks, and that the smaller disks follow the largest.",
    ),
    (
        "not-minimal",
        "The tower arrives, but with more moves than it needs. Each disk can go straight to its goal once the \
         smaller ones are out of the way.",
    ),
];

/// Whether it prints the same moves for towers of different heights.
pub fn same_moves<'a>(cases: impl Iterator<Item = (u32, &'a [Move])> + Clone) -> bool {
    let pegs = |step: &Move| (step.from, step.to);
    cases.clone().next().is_some_and(|(disks, first)| {
        cases.clone().any(|(other, _)| other != disks)
            && cases.clone().all(|(_, moves)| moves.iter().map(pegs).eq(first.iter().map(pegs)))
    })
}

pub fn name(cases: &[Seen]) -> Vec<Mistake> {
    // Any one move solves one disk, so that tower proves nothing.
    if cases.iter().any(|case| case.disks > 1 && repeats_its_answer(case)) {
        return Vec::new();
    }
    if is_endless(cases) {
        let hint = "Your function calls itself without end. Every call must be for fewer disks, and every number \
                    of disks must lead to a case that makes no call.";
        return vec![Mistake::new("no-base-case", hint)];
    }
    if same_moves(cases.iter().map(|case| (case.disks, &case.moves[..])))
        && cases.iter().all(|case| case.attempt.ran_to_the_end())
        && (cases[0].moves.len() > 3 || check::height_solved(&cases[0].moves) == Some(2))
    {
        let hint =
            "You print the same moves whatever the number of disks. Use the number that you are given.";
        return vec![Mistake::new("ignores-input", hint)];
    }
    // Moves that a crash cut short are not the program's last word.
    let shows = |case: &&Seen, kind: &str| {
        case.verdict.fault == kind
            && (case.attempt.ran_to_the_end() || !matches!(kind, "unfinished" | "wrong-peg"))
    };
    let mut votes: Vec<_> = HINTS
        .iter()
        .filter_map(|&(kind, hint)| {
            let showing = cases.iter().filter(|case| shows(case, kind));
            let smallest = showing.clone().map(|case| case.disks).min()?;
            Some((std::cmp::Reverse(showing.count()), smallest, Mistake::new(kind, hint)))
        })
        .collect();
    votes.sort_by_key(|&(cases, smallest, _)| (cases, smallest));
    votes.into_iter().map(|(.., mistake)| mistake).collect()
}

fn is_endless(cases: &[Seen]) -> bool {
    cases.iter().any(|case| match case.attempt.ending {
        Ending::StackOverflow(_) => true,
        // Far more moves than any detour would explain.
        Ending::OutputLimit => case.disks <= 5 && case.moves.len() > 1_000,
        _ => false,
    })
}

/// Whether it solves the tower again and again, as a loop that never sees the end of its input does.
fn repeats_its_answer(case: &Seen) -> bool {
    let runs = case.moves.chunks_exact(check::fewest_moves(case.disks));
    *case.attempt.ending == Ending::OutputLimit
        && runs.len() > 2
        && runs.take(3).all(|run| check::moves_a_tower(case.disks, run))
}
