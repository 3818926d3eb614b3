//! The mistakes that a Hanoi program's moves may point to.

use std::cmp::Reverse;

use super::check::{self, Fault, Move};
use crate::model::{Ending, Mistake};
use crate::puzzle::Attempt;
use crate::puzzle::diagnose::{self, PuzzleRun, count};
use crate::puzzle::mistake::MistakeKind;

pub struct TowerRun<'a> {
    pub attempt: &'a Attempt<'a>,
    pub disks: u32,
    pub moves: &'a [Move],
    pub fault: Option<Fault>,
}

impl PuzzleRun for TowerRun<'_> {
    fn attempt(&self) -> &Attempt<'_> {
        self.attempt
    }

    fn has_right_answer(&self) -> bool {
        self.fault.is_none() && !self.moves.is_empty()
    }
}

impl TowerRun<'_> {
    /// The mistake that this case alone points to.
    fn mistake(&self) -> Option<MistakeKind> {
        match self.fault.filter(|_| self.is_finished())? {
            Fault::LargerOnSmaller { .. } => Some(MistakeKind::LargerOnSmaller),
            Fault::WrongDisk { .. } => Some(MistakeKind::WrongDisk),
            Fault::EmptyPeg => Some(MistakeKind::EmptyPeg),
            Fault::NotMinimal => Some(MistakeKind::NotMinimal),
            Fault::EndsOnSpare => Some(MistakeKind::WrongPeg),
            Fault::Unfinished => Some(MistakeKind::Unfinished),
            Fault::UnknownPeg | Fault::SamePeg => None,
        }
    }
}

type Suspect<'a> = diagnose::Suspect<'a, TowerRun<'a>>;

/// `{verb}` is what the program does with its moves.
const HINTS: [(MistakeKind, &str); 6] = [
    (
        MistakeKind::LargerOnSmaller,
        "A disk lands on a smaller one. Before a disk can move, all the smaller ones must be out of the way \
         on the third peg, and afterwards they must all follow it. Follow the smallest tower that fails by \
         hand, and find the first call or move that differs from yours.",
    ),
    (
        MistakeKind::WrongDisk,
        "A move names a disk that is not on top of its peg. Disk 1 is the smallest. Either the number that \
         you {verb} is wrong, or a move before it is missing or uses the wrong pegs.",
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
        "Your moves are legal, but they stop before the whole tower has arrived. Find the smallest tower \
         that fails, and see which of its moves are missing.",
    ),
    (
        MistakeKind::NotMinimal,
        "The tower arrives, but with more moves than it needs. Each disk can go straight to its goal once \
         the smaller ones are out of the way.",
    ),
];

pub fn name(runs: &[TowerRun]) -> Vec<Mistake> {
    let verb = runs.first().map_or("", |run| run.attempt.verb());
    diagnose::name(runs, &[&|| endless(runs), &|| ignores_input(runs, verb), &|| commonest_fault(runs, verb)])
}

fn endless<'a>(runs: &[TowerRun]) -> Option<Suspect<'a>> {
    // A loop that never sees the end of its input solves the tower again and again.
    let repeats_its_answer = |run: &TowerRun| {
        let mut parts = run.moves.chunks_exact(check::fewest_moves(run.disks)).take(3);
        run.disks > 1 && parts.len() == 3 && parts.all(|part| check::moves_a_tower(run.disks, part))
    };
    // Far more moves than any detour would explain.
    let floods = |run: &TowerRun| {
        *run.attempt.ending == Ending::OutputLimit && run.disks <= 5 && run.moves.len() > 1_000
    };
    let is_endless =
        runs.iter().any(|run| run.overflowed() || floods(run)) && !runs.iter().any(repeats_its_answer);
    let hint = "Your function calls itself without end. Every call must be for fewer disks, and every number \
                of disks must lead to a case that makes no call.";
    is_endless.then(|| Suspect::endless(MistakeKind::NoBaseCase, hint))
}

fn ignores_input<'a>(runs: &[TowerRun<'a>], verb: &str) -> Option<Suspect<'a>> {
    let pegs = |run: &TowerRun| run.moves.iter().map(|step| [step.from, step.to]).collect::<Vec<_>>();
    // Fewer moves may be what one call prints, in a function that fails to recurse.
    let is_an_answer = |run: &TowerRun| run.moves.len() > 3 || check::height_solved(run.moves) == Some(2);
    let hint =
        format!("You {verb} the same moves whatever the number of disks. Use the number that you are given.");
    Suspect::same_answer(runs, |run| is_an_answer(run).then(|| pegs(run)), hint)
}

/// Of equals, the one that the smallest tower shows.
fn commonest_fault<'a>(runs: &[TowerRun], verb: &str) -> Option<Suspect<'a>> {
    let votes = |kind: MistakeKind| count(runs, |run| run.mistake() == Some(kind));
    let shown = runs.iter().filter_map(|run| Some((run.mistake()?, run.disks)));
    let (kind, _) = shown.max_by_key(|&(kind, disks)| (votes(kind), Reverse(disks)))?;
    let hint = HINTS.iter().find(|(known, _)| *known == kind)?.1.replace("{verb}", verb);
    // One slip in a call's pegs breaks different rules on towers of different heights.
    let is_illegal = |kind: MistakeKind| HINTS[..3].iter().any(|(illegal, _)| *illegal == kind);
    let is_alike = move |other: MistakeKind| other == kind || (is_illegal(other) && is_illegal(kind));
    Some(Suspect::new(kind, hint).answers(move |run| run.mistake().is_some_and(is_alike)))
}
