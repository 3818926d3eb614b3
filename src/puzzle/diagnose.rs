//! The one rule by which any puzzle names a mistake.
//!
//! A puzzle lists its suspects, the likeliest first, and each says which failures it accounts for. The first
//! that accounts for most of them is named, and no other, so two hints never disagree. A wrong answer is
//! evidence only if the program ran to its end: a program that makes two legal moves and then crashes on
//! seven of eight towers is not told that its moves stop too soon.

use super::Attempt;
use super::mistake::MistakeKind;
use crate::model::{Ending, Mistake};

/// Fewer cases than this fit too many explanations.
pub const FEWEST_CASES: usize = 4;

/// One case, and what a program made of it.
pub trait PuzzleRun {
    fn attempt(&self) -> &Attempt<'_>;

    fn has_right_answer(&self) -> bool;

    fn is_finished(&self) -> bool {
        self.attempt().ran_to_the_end()
    }

    fn passed(&self) -> bool {
        self.is_finished() && self.has_right_answer()
    }

    fn overflowed(&self) -> bool {
        matches!(self.attempt().ending, Ending::StackOverflow(_))
    }

    /// Whether it had to be stopped, as a search with no end has to be.
    fn hit_a_limit(&self) -> bool {
        self.overflowed()
            || matches!(
                self.attempt().ending,
                Ending::Timeout(..) | Ending::MemoryLimit | Ending::OutputLimit
            )
    }

    /// Whether it crashed as an index out of range does. C has no such error, and just uses the memory.
    fn indexed_out_of_range(&self) -> bool {
        match self.attempt().ending {
            Ending::Crashed(crash) => {
                ["segmentation", "overflow"].iter().any(|it| crash.message.contains(it))
            }
            ending => matches!(ending, Ending::OutOfRange(_)),
        }
    }
}

type Test<'a, R> = Box<dyn Fn(&R) -> bool + 'a>;

pub struct Suspect<'a, R> {
    mistake: Mistake,
    /// Which wrong answers it accounts for, and which runs that did not finish.
    answers: Test<'a, R>,
    endings: Test<'a, R>,
}

impl<'a, R: PuzzleRun> Suspect<'a, R> {
    /// It accounts for every wrong answer, and for no crash or cut.
    pub fn new(kind: MistakeKind, hint: impl Into<String>) -> Self {
        Self { mistake: kind.with_hint(hint), answers: Box::new(|_| true), endings: Box::new(|_| false) }
    }

    pub fn answers(self, test: impl Fn(&R) -> bool + 'a) -> Self {
        Self { answers: Box::new(test), ..self }
    }

    pub fn endings(self, test: impl Fn(&R) -> bool + 'a) -> Self {
        Self { endings: Box::new(test), ..self }
    }

    /// A recursion with no end accounts for the runs that had to be stopped, and for nothing else.
    pub fn endless(kind: MistakeKind, hint: &str) -> Self {
        Self::new(kind, hint).answers(|_| false).endings(|run| run.hit_a_limit())
    }

    /// A program that gives one answer to every case, and so fails most of them. `answer` is `None` for a run
    /// that gives none.
    pub fn same_answer<A: PartialEq>(
        runs: &[R],
        answer: impl Fn(&R) -> Option<A>,
        hint: impl Into<String>,
    ) -> Option<Self> {
        let first = answer(runs.first()?)?;
        let is_fixed = runs.iter().all(|run| answer(run).as_ref() == Some(&first));
        let failures = count(runs, |run| !run.passed());
        (is_fixed && runs.len() > 1 && failures * 2 >= runs.len())
            .then(|| Self::new(MistakeKind::IgnoresInput, hint))
    }

    /// A program that fails some oblong grids, and no square one of enough. `size` is `None` for a grid that
    /// could pass or fail for another reason.
    pub fn assumes_square(
        runs: &[R],
        size: impl Fn(&R) -> Option<[usize; 2]>,
        fewest: usize,
    ) -> Option<Self> {
        let is_square = |run: &R| size(run).map(|[height, width]| height == width);
        let fits = count(runs, |run| is_square(run) == Some(true)) >= fewest
            && runs.iter().all(|run| run.passed() || is_square(run) != Some(true))
            && count(runs, |run| !run.passed() && is_square(run) == Some(false)) >= 2;
        fits.then(|| {
            Self::new(MistakeKind::AssumesSquare, SQUARE_HINT).endings(|run| run.indexed_out_of_range())
        })
    }
}

pub const SQUARE_HINT: &str = "Your program goes wrong only when the grid is not square. Check each place \
                               that uses the number of rows or the number of columns.";

pub fn count<R>(runs: &[R], test: impl Fn(&R) -> bool) -> usize {
    runs.iter().filter(|run| test(run)).count()
}

/// At most one mistake. A suspect is worked out only if those before it are not named.
pub fn name<'a, R: PuzzleRun>(runs: &[R], suspects: &[&dyn Fn() -> Option<Suspect<'a, R>>]) -> Vec<Mistake> {
    let failures = count(runs, |run| !run.passed());
    let accounts_for_most = |suspect: &Suspect<R>| {
        let accounts_for =
            |run: &R| if run.is_finished() { (suspect.answers)(run) } else { (suspect.endings)(run) };
        count(runs, |run| !run.passed() && accounts_for(run)) * 2 > failures
    };
    let mut suspects = suspects.iter().take_while(|_| failures > 0).filter_map(|suspect| suspect());
    Vec::from_iter(suspects.find(accounts_for_most).map(|suspect| suspect.mistake))
}
