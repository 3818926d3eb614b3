//! Naming a Sudoku program's mistake from what it did over all its cases.

mod claims;
mod hints;

pub use claims::{ClaimRun, name_from_claims};

use self::hints::{named, overflow, unchecked};
use super::check::Fault;
use super::flaws::{self, FLAWS, Flaw, ORDERS};
use super::problem::{self, Board, UNITS, Unit};
use super::read::GridAnswer;
use crate::model::{Ending, Mistake};
use crate::puzzle::Attempt;
use crate::puzzle::mistake::MistakeKind;

/// One case, and what the program made of it.
pub struct SudokuRun<'a> {
    pub attempt: &'a Attempt<'a>,
    pub clues: Board,
    pub solvable: bool,
    pub answer: GridAnswer,
    pub fault: Option<Fault>,
}

impl SudokuRun<'_> {
    fn passed(&self) -> bool {
        self.attempt.ran_to_the_end() && self.fault.is_none()
    }

    fn blanks(&self) -> usize {
        problem::blanks(&self.clues).count()
    }

    /// Ended normally without a solution, though there is one.
    fn gave_up(&self) -> bool {
        self.solvable
            && self.attempt.ran_to_the_end()
            && !self.passed()
            && self.answer.complete_grid().is_none()
    }

    /// Whether no order of search ever has to take a digit back.
    fn needs_no_undo(&self) -> bool {
        ORDERS.iter().all(|&order| flaws::effort_to_answer(&self.clues, order, 81) == self.blanks())
    }
}

pub fn name(cases: &[SudokuRun]) -> Vec<Mistake> {
    if cases.iter().all(SudokuRun::passed) {
        return Vec::new();
    }
    let tests = [endless, same_grid, bad_grids, gives_up, unreported];
    tests.iter().map(|test| test(cases)).find(|mistakes| !mistakes.is_empty()).unwrap_or_default()
}

fn one(kind: MistakeKind, hint: &str) -> Vec<Mistake> {
    vec![kind.with_hint(hint)]
}

fn endless(cases: &[SudokuRun]) -> Vec<Mistake> {
    if let Some(mistake) = overflow(cases.iter().map(|case| case.attempt)) {
        return vec![mistake];
    }
    // Only a search that fills the last cell can run off the end of the grid.
    let runs_off = |case: &SudokuRun| case.attempt.crashed();
    if cases.iter().any(|case| !case.solvable)
        && cases.iter().all(|case| if case.solvable { runs_off(case) } else { case.passed() })
        && cases.iter().any(|case| case.blanks() == 0 && matches!(case.attempt.ending, Ending::OutOfRange(_)))
    {
        return one(
            MistakeKind::NoBaseCase,
            "Your search goes on past the last cell. It must stop when the grid is full.",
        );
    }
    Vec::new()
}

fn same_grid(cases: &[SudokuRun]) -> Vec<Mistake> {
    let grids: Vec<Board> =
        cases.iter().filter_map(|case| Some(case.answer.complete_grid()?.board)).collect();
    let changed = cases.iter().filter(|case| matches!(case.fault, Some(Fault::ClueChanged(_)))).count();
    if changed < 2 || grids.len() < cases.len() || grids.iter().any(|grid| *grid != grids[0]) {
        return Vec::new();
    }
    let hint = format!(
        "You {} the same grid whatever the puzzle is. Solve the puzzle that you are given, and keep its \
         clues.",
        cases[0].attempt.verb()
    );
    // A search that wipes every clue also ends on one grid: the first of all, which starts by counting.
    let counts = grids[0][..9].is_sorted() || grids[0][..9].iter().rev().is_sorted();
    let names = if counts {
        [MistakeKind::ClueChanged, MistakeKind::IgnoresInput].as_slice()
    } else {
        &[MistakeKind::IgnoresInput]
    };
    names.iter().map(|name| name.with_hint(&hint)).collect()
}

/// What the faults in its grids show.
fn bad_grids(cases: &[SudokuRun]) -> Vec<Mistake> {
    let has = |test: fn(Fault) -> bool| {
        cases.iter().any(|case| case.attempt.ran_to_the_end() && case.fault.is_some_and(test))
    };
    if has(|fault| matches!(fault, Fault::ClueChanged(_))) {
        return one(
            MistakeKind::ClueChanged,
            "Your search changes cells that were given. Only the blanks are yours to fill or clear.",
        );
    }
    if has(|fault| matches!(fault, Fault::NotADigit(_))) {
        return one(
            MistakeKind::DigitRange,
            "You try numbers above 9. Look at where your loop over the digits ends.",
        );
    }
    let clashing = |unit: Unit| {
        let faulty = cases.iter().filter(|case| matches!(case.fault, Some(Fault::Clash(..))));
        faulty
            .filter(|case| case.answer.grid.is_some_and(|grid| unit.clashes(&grid.board).next().is_some()))
            .count()
    };
    let mut units: Vec<(usize, Unit)> = UNITS.iter().map(|&unit| (clashing(unit), unit)).collect();
    units.sort_by_key(|&(grids, _)| std::cmp::Reverse(grids));
    units.into_iter().filter(|&(grids, _)| grids > 0).map(|(_, unit)| unchecked(unit)).collect()
}

/// Why it finds no solution where there is one.
fn gives_up(cases: &[SudokuRun]) -> Vec<Mistake> {
    let solvable: Vec<&SudokuRun> = cases.iter().filter(|case| case.solvable).collect();
    let failed = || solvable.iter().filter(|case| !case.passed());
    let dropped = "Your search finds the solution and then loses it. When a recursive call succeeds, its caller \
                   must keep the filled grid, stop trying digits and report success too.";
    // The echo of a puzzle with no blanks shows no search.
    let took_back = |case: &&SudokuRun| {
        case.fault == Some(Fault::Denied) && case.blanks() > 0 && case.answer.complete_grid().is_some()
    };
    if solvable.iter().any(took_back) {
        return one(MistakeKind::ResultDropped, dropped);
    }
    // With few cases, or with nothing readable, many mistakes look alike.
    if solvable.len() < 4 || !failed().any(|case| case.gave_up()) {
        return Vec::new();
    }
    // A program that fails even a full grid may have no search at all, as a starter has none.
    if !solvable.iter().any(|case| case.passed()) {
        return Vec::new();
    }
    let acts_like = |flaw: &Flaw| {
        ORDERS.iter().any(|&order| {
            solvable.iter().all(|case| match flaw.answer(&case.clues, order) {
                // This program printed no grid with a clash, or that would have named its mistake.
                Some(Some(grid)) => case.passed() && problem::clash(&grid).is_none(),
                Some(None) => !case.passed(),
                None => case.passed(),
            })
        })
    };
    if solvable.iter().all(|case| !case.passed() || case.blanks() <= 1)
        && cases.iter().any(|case| case.blanks() > 1)
    {
        let searches = cases.iter().any(|case| case.fault != Some(Fault::Unsolved) && case.blanks() > 0);
        return if searches { one(MistakeKind::ResultDropped, dropped) } else { Vec::new() };
    }

    let is_hidden_by_giving_up = |flaw: &&Flaw| matches!(flaw, Flaw::NeverTries(_) | Flaw::Strays(..));
    let flaws = FLAWS.iter().filter(is_hidden_by_giving_up).filter(|flaw| acts_like(flaw));
    let mut alike: Vec<Mistake> = flaws.map(|&flaw| named(flaw)).collect();
    alike.dedup();
    if !alike.is_empty() {
        return alike;
    }
    if failed().any(|case| case.needs_no_undo()) {
        return Vec::new();
    }
    if cases.iter().any(|case| !case.solvable)
        && cases.iter().all(|case| case.answer.denial.is_none())
        && claims_success(cases)
    {
        let hint = "You report success even when the recursive call fails. Its result must decide whether you \
                    keep the digit or try the next.";
        return one(MistakeKind::ResultDropped, hint);
    }
    vec![named(Flaw::NoUndo)]
}

/// Whether it shows a grid for a puzzle that has no solution, as it does for the others.
fn claims_success(cases: &[SudokuRun]) -> bool {
    cases.iter().any(|case| !case.solvable && case.fault == Some(Fault::Unsolved))
}

/// Right whenever there is a solution, but never notices that there is none.
fn unreported(cases: &[SudokuRun]) -> Vec<Mistake> {
    let solvable = || cases.iter().filter(|case| case.solvable);
    if solvable().count() > 0 && solvable().all(SudokuRun::passed) && claims_success(cases) {
        let hint = match cases[0].attempt.answer {
            Some(_) => "You give the grid whether or not the search succeeded. Pass its result back.",
            None => {
                "You print the grid whether or not the search succeeded. Use its result to decide what to \
                 print."
            }
        };
        return one(MistakeKind::ResultDropped, hint);
    }
    Vec::new()
}
