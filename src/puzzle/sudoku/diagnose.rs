//! Naming a Sudoku program's mistake from what it did over all its cases.

use super::flaws::{self, FLAWS, Flaw, ORDERS};
use super::problem::{self, Board, UNITS, Unit};
use super::reading::Answer;
use crate::model::{Ending, Mistake, Verdict};
use crate::puzzle::Attempt;

/// One case, and what the program made of it.
pub struct Seen<'a> {
    pub attempt: &'a Attempt<'a>,
    pub clues: Board,
    pub solvable: bool,
    pub answer: Answer,
    pub verdict: Verdict,
}

impl Seen<'_> {
    fn passed(&self) -> bool {
        self.attempt.ran_to_the_end() && self.verdict.passed()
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

pub fn name(cases: &[Seen]) -> Vec<Mistake> {
    if cases.iter().all(Seen::passed) {
        return Vec::new();
    }
    let tests = [endless, same_grid, bad_grids, gives_up, unreported];
    tests.iter().map(|test| test(cases)).find(|mistakes| !mistakes.is_empty()).unwrap_or_default()
}

fn one(name: &str, hint: &str) -> Vec<Mistake> {
    vec![Mistake::new(name, hint)]
}

fn endless(cases: &[Seen]) -> Vec<Mistake> {
    if cases.iter().any(|case| matches!(case.attempt.ending, Ending::StackOverflow(_))) {
        let hint = "Your search calls itself without end. Every call must move on to another cell, and the \
                    search must stop when no blank is left.";
        return one("no-base-case", hint);
    }
    // Only a search that fills the last cell can run off the end of the grid.
    let runs_off = |case: &Seen| matches!(case.attempt.ending, Ending::OutOfRange(_) | Ending::Crashed(_));
    if cases.iter().any(|case| !case.solvable)
        && cases.iter().all(|case| if case.solvable { runs_off(case) } else { case.passed() })
        && cases.iter().any(|case| case.blanks() == 0 && matches!(case.attempt.ending, Ending::OutOfRange(_)))
    {
        return one(
            "no-base-case",
            "Your search goes on past the last cell. It must stop when the grid is full.",
        );
    }
    Vec::new()
}

fn same_grid(cases: &[Seen]) -> Vec<Mistake> {
    let grids: Vec<Board> =
        cases.iter().filter_map(|case| Some(case.answer.complete_grid()?.board)).collect();
    let changed = cases.iter().filter(|case| case.verdict.fault == "clue-changed").count();
    if changed < 2 || grids.len() < cases.len() || grids.iter().any(|grid| *grid != grids[0]) {
        return Vec::new();
    }
    let hint = "You print the same grid whatever the puzzle is. Solve the puzzle that you are given, and keep \
                its clues.";
    // A search that wipes every clue also ends on one grid: the first of all, which starts by counting.
    let counts = grids[0][..9].is_sorted() || grids[0][..9].iter().rev().is_sorted();
    let names = if counts { ["clue-changed", "ignores-input"].as_slice() } else { &["ignores-input"] };
    names.iter().map(|name| Mistake::new(name, hint)).collect()
}

/// What the faults in its grids show.
fn bad_grids(cases: &[Seen]) -> Vec<Mistake> {
    let has =
        |kind: &str| cases.iter().any(|case| case.attempt.ran_to_the_end() && case.verdict.fault == kind);
    if has("clue-changed") {
        return one(
            "clue-changed",
            "Your search changes cells that were given. Only the blanks are yours to fill or clear.",
        );
    }
    if has("digit-range") {
        return one("digit-range", "You try numbers above 9. Look at where your loop over the digits ends.");
    }
    let clashing = |unit: Unit| {
        let faulty = cases.iter().filter(|case| case.verdict.fault.ends_with("-clash"));
        faulty
            .filter(|case| case.answer.grid.is_some_and(|grid| unit.clashes(&grid.board).next().is_some()))
            .count()
    };
    let mut units: Vec<(usize, Unit)> = UNITS.iter().map(|&unit| (clashing(unit), unit)).collect();
    units.sort_by_key(|&(grids, _)| std::cmp::Reverse(grids));
    units.into_iter().filter(|&(grids, _)| grids > 0).map(|(_, unit)| unchecked(unit)).collect()
}

fn unchecked(unit: Unit) -> Mistake {
    let unit_name = ["row", "column", "3×3 box"][unit as usize];
    let hint = format!(
        "Your test of whether a digit fits does not look at the right {unit_name}, or not at all nine of its cells."
    );
    Mistake::new(flaws::missing_check(unit), hint)
}

/// Why it finds no solution where there is one.
fn gives_up(cases: &[Seen]) -> Vec<Mistake> {
    let solvable: Vec<&Seen> = cases.iter().filter(|case| case.solvable).collect();
    let failed = || solvable.iter().filter(|case| !case.passed());
    let dropped = "Your search finds the solution and then loses it. When a recursive call succeeds, its caller \
                   must keep the filled grid, stop trying digits and report success too.";
    // The echo of a puzzle with no blanks shows no search.
    let took_back = |case: &&Seen| {
        case.verdict.fault == "denied" && case.blanks() > 0 && case.answer.complete_grid().is_some()
    };
    if solvable.iter().any(took_back) {
        return one("result-dropped", dropped);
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
        let searches = cases.iter().any(|case| case.verdict.fault != "unsolved" && case.blanks() > 0);
        return if searches { one("result-dropped", dropped) } else { Vec::new() };
    }

    let mut alike: Vec<Mistake> = (FLAWS.iter().filter(|flaw| acts_like(flaw)))
        .filter_map(|&flaw| match flaw {
            Flaw::NeverTries(digit) => Some(Mistake::new(
                flaw.mistake(),
                format!("Your search never tries the digit {digit}. Look at the ends of your loop."),
            )),
            Flaw::Strays(unit, _) => Some(unchecked(unit)),
            _ => None,
        })
        .collect();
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
        return one("result-dropped", hint);
    }
    let hint = "You solve a puzzle only when every first guess is right. When a guess leads nowhere, the cell \
                must be blank again before the search tries something else.";
    one("no-undo", hint)
}

/// Whether it shows a grid for a puzzle that has no solution, as it does for the others.
fn claims_success(cases: &[Seen]) -> bool {
    cases.iter().any(|case| !case.solvable && case.verdict.fault == "unsolved")
}

/// Right whenever there is a solution, but never notices that there is none.
fn unreported(cases: &[Seen]) -> Vec<Mistake> {
    let solvable = || cases.iter().filter(|case| case.solvable);
    if solvable().count() > 0 && solvable().all(Seen::passed) && claims_success(cases) {
        let hint =
            "You print the grid whether or not the search succeeded. Use its result to decide what to print.";
        return one("result-dropped", hint);
    }
    Vec::new()
}
