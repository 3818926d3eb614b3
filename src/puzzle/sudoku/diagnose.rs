//! The mistakes that a Sudoku program's grids, or its yeses and noes, may point to.

use super::check::Fault;
use super::flaws::{self, FLAWS, Flaw, ORDERS, RARER_FLAWS};
use super::problem::{self, Board, UNITS, Unit};
use super::read::GridAnswer;
use crate::model::Mistake;
use crate::puzzle::Attempt;
use crate::puzzle::diagnose::{self, FEWEST_CASES, PuzzleRun, count};
use crate::puzzle::mistake::MistakeKind;
use crate::text::list;

pub struct SudokuRun<'a> {
    pub attempt: &'a Attempt<'a>,
    pub clues: Board,
    pub solvable: bool,
    pub only_existence: bool,
    pub answer: GridAnswer,
    /// Where the solution is asked for.
    pub fault: Option<Fault>,
}

impl PuzzleRun for SudokuRun<'_> {
    fn attempt(&self) -> &Attempt<'_> {
        self.attempt
    }

    fn has_right_answer(&self) -> bool {
        if self.only_existence {
            self.answer.yes_or_no() == Some(self.solvable)
        } else {
            self.fault.is_none()
        }
    }
}

impl SudokuRun<'_> {
    fn blanks(&self) -> usize {
        problem::blanks(&self.clues).count()
    }

    /// Ended normally without a solution, though there is one.
    fn gave_up(&self) -> bool {
        self.solvable
            && self.is_finished()
            && self.answer.complete_grid().is_none()
            && self.answer.error.is_none()
    }

    /// Shows a grid for a puzzle that has no solution, as it does for the others.
    fn claims_success(&self) -> bool {
        !self.solvable && self.fault == Some(Fault::Unsolved) && self.answer.error.is_none()
    }
}

type Suspect<'a> = diagnose::Suspect<'a, SudokuRun<'a>>;

pub fn name(runs: &[SudokuRun]) -> Vec<Mistake> {
    if runs.iter().any(|run| run.only_existence) {
        return diagnose::name(runs, &[&|| endless(runs), &|| says_the_same(runs)]);
    }
    diagnose::name(
        runs,
        &[
            &|| endless(runs),
            &|| same_grid(runs),
            &|| bad_grids(runs),
            &|| takes_it_back(runs),
            &|| gives_up(runs),
            &|| unreported(runs),
        ],
    )
}

fn of_flaw<'a>(flaw: Flaw) -> Suspect<'a> {
    let hint = match flaw {
        Flaw::Skips(unit, _) | Flaw::Strays(unit, _) => wrong_cells_hint(&[unit]),
        Flaw::NeverTries(digit) => {
            format!("Your search never tries the digit {digit}. Look at the ends of your loop.")
        }
        Flaw::NoUndo => {
            "You fail only puzzles in which a guess can go wrong. When a guess leads nowhere, is its \
                         cell made blank again, and is the next digit tried?"
                .to_owned()
        }
    };
    Suspect::new(flaw.mistake(), hint)
}

fn every_flaw() -> impl Iterator<Item = Flaw> {
    FLAWS.into_iter().chain(RARER_FLAWS)
}

fn wrong_cells_hint(units: &[Unit]) -> String {
    let names = list(units.iter().map(|&unit| ["row", "column", "3×3 box"][unit as usize]), "or");
    format!(
        "Your test of whether a digit fits does not look at the right {names}, or not at all nine of its \
         cells."
    )
}

/// Flaws that all act as the program does. The hint must be true of each, and the likeliest gives the name.
fn of_flaws<'a>(alike: &[Flaw]) -> Option<Suspect<'a>> {
    let first = *alike.first()?;
    if alike.iter().all(|other| other.mistake() == first.mistake()) {
        return Some(of_flaw(first));
    }
    let mut units = Vec::new();
    for flaw in alike {
        let (Flaw::Skips(unit, _) | Flaw::Strays(unit, _)) = *flaw else { return None };
        if !units.contains(&unit) {
            units.push(unit);
        }
    }
    Some(Suspect::new(first.mistake(), wrong_cells_hint(&units)))
}

fn endless<'a>(runs: &[SudokuRun]) -> Option<Suspect<'a>> {
    if runs.iter().any(SudokuRun::overflowed) {
        let hint = "Your search calls itself without end. Every call must move on to another cell, and the \
                    search must stop when no blank is left.";
        return Some(Suspect::endless(MistakeKind::NoBaseCase, hint));
    }
    // Only a search that fills the last cell can run off the end of the grid. One that has printed a row
    // has ended, and the fault is in the printing.
    let printed_a_row = |run: &SudokuRun| {
        run.answer.grid.is_none_or(|grid| grid.board != run.clues)
            && run.attempt.output.iter().filter(|byte| byte.is_ascii_digit()).count() >= 9
    };
    let runs_off = runs.iter().any(|run| !run.solvable)
        && runs.iter().any(|run| run.blanks() == 0)
        && runs.iter().all(|run| {
            if run.solvable { run.indexed_out_of_range() && !printed_a_row(run) } else { run.passed() }
        });
    let hint = "Your search goes on past the last cell. It must stop when the grid is full.";
    runs_off.then(|| Suspect::new(MistakeKind::NoBaseCase, hint).endings(SudokuRun::indexed_out_of_range))
}

fn same_grid<'a>(runs: &[SudokuRun<'a>]) -> Option<Suspect<'a>> {
    let grid = |run: &SudokuRun| run.answer.complete_grid().map(|grid| grid.board);
    let first = grid(&runs[0])?;
    // A search that wipes every clue also ends on one grid: the first of all, which starts by counting.
    let counts = first[..9].is_sorted() || first[..9].iter().rev().is_sorted();
    let hint = format!(
        "You {} the same grid whatever the puzzle is. Solve the puzzle that you are given, and keep its \
         clues.",
        runs[0].attempt.verb()
    );
    let suspect = Suspect::same_answer(runs, grid, &hint)?;
    Some(if counts { Suspect::new(MistakeKind::ClueChanged, hint) } else { suspect })
}

/// What the faults in its grids show. A search with such a fault also fails on puzzles that it cannot fill.
fn bad_grids<'a>(runs: &[SudokuRun]) -> Option<Suspect<'a>> {
    let has =
        |test: fn(Fault) -> bool| runs.iter().any(|run| run.is_finished() && run.fault.is_some_and(test));
    if has(|fault| matches!(fault, Fault::ClueChanged(_))) {
        let hint = "Your answer does not keep the cells that were given. Only the blanks are yours to fill \
                    or clear.";
        // Without its clues, a puzzle takes far longer to search.
        let suspect = Suspect::new(MistakeKind::ClueChanged, hint).endings(SudokuRun::hit_a_limit);
        return Some(suspect.answers(|run| matches!(run.fault, Some(Fault::ClueChanged(_)))));
    }
    if has(|fault| matches!(fault, Fault::NotADigit(_))) {
        let hint = "Your grid holds numbers outside 1 to 9. Look at the ends of your loop over the digits.";
        return Some(Suspect::new(MistakeKind::DigitRange, hint));
    }
    let clashing = |unit: Unit| {
        let clashes =
            |run: &SudokuRun| run.answer.grid.is_some_and(|grid| unit.clashes(&grid.board).next().is_some());
        count(runs, |run| run.is_finished() && matches!(run.fault, Some(Fault::Clash(..))) && clashes(run))
    };
    let unit =
        UNITS.into_iter().rev().max_by_key(|&unit| clashing(unit)).filter(|&unit| clashing(unit) > 0)?;
    Some(of_flaw(Flaw::Skips(unit, 0)))
}

fn takes_it_back<'a>(runs: &[SudokuRun]) -> Option<Suspect<'a>> {
    // The echo of a puzzle with no blanks shows no search.
    let took_back = |run: &SudokuRun| {
        run.fault == Some(Fault::Denied) && run.blanks() > 0 && run.answer.complete_grid().is_some()
    };
    let hint = "Your search finds the solution and then says that there is none. When a recursive call \
                succeeds, its caller must stop trying digits and report success too.";
    let suspect =
        Suspect::new(MistakeKind::ResultDropped, hint).answers(|run| run.fault == Some(Fault::Denied));
    runs.iter().any(took_back).then_some(suspect)
}

/// Why it finds no solution where there is one.
fn gives_up<'a>(runs: &[SudokuRun]) -> Option<Suspect<'a>> {
    let solvable: Vec<&SudokuRun> = runs.iter().filter(|run| run.solvable).collect();
    // A program that fails even a full grid may have no search at all, as a starter has none.
    if solvable.len() < FEWEST_CASES || !solvable.iter().any(|run| run.passed()) {
        return None;
    }
    if solvable.iter().all(|run| !run.passed() || run.blanks() <= 1) {
        let searches = runs.iter().any(|run| run.fault != Some(Fault::Unsolved) && run.blanks() > 0);
        let hint = "Your search solves no puzzle that has several blanks. When a recursive call succeeds, \
                    does its caller keep the digit and report success too? And does a digit that fits pass \
                    your test?";
        return searches.then(|| Suspect::new(MistakeKind::ResultDropped, hint).answers(SudokuRun::gave_up));
    }

    let acts_like = |flaw: &Flaw| {
        ORDERS.iter().any(|&order| {
            solvable.iter().all(|run| match flaw.answer(&run.clues, order) {
                // This program printed no grid with a clash, or that would have named its mistake.
                Some(Some(grid)) => run.passed() && problem::clash(&grid).is_none(),
                Some(None) => run.gave_up(),
                None => run.passed(),
            })
        })
    };
    let is_hidden_by_giving_up = |flaw: &Flaw| matches!(flaw, Flaw::NeverTries(_) | Flaw::Strays(..));
    let alike: Vec<Flaw> = every_flaw().filter(is_hidden_by_giving_up).filter(acts_like).collect();
    if !alike.is_empty() {
        return of_flaws(&alike).map(|suspect| suspect.answers(SudokuRun::gave_up));
    }
    let needs_no_undo = |run: &SudokuRun| {
        ORDERS.iter().all(|&order| flaws::effort_to_answer(&run.clues, order, 81) == run.blanks())
    };
    if solvable.iter().any(|run| !run.passed() && needs_no_undo(run)) {
        return None;
    }
    if runs.iter().all(|run| run.answer.denial.is_none()) && runs.iter().any(SudokuRun::claims_success) {
        let hint = "You give a grid with blanks in it as if it were solved. Does the result of the recursive \
                    call decide whether you keep the digit or try the next?";
        return Some(Suspect::new(MistakeKind::ResultDropped, hint).answers(SudokuRun::gave_up));
    }
    Some(of_flaw(Flaw::NoUndo).answers(SudokuRun::gave_up))
}

/// Right whenever there is a solution, but never notices that there is none.
fn unreported<'a>(runs: &[SudokuRun]) -> Option<Suspect<'a>> {
    let verb = runs[0].attempt.verb();
    let hint = format!(
        "You {verb} the grid whether or not the search succeeded. Use its result to decide what to {verb}."
    );
    let fits = runs.iter().any(|run| run.solvable) && runs.iter().all(|run| !run.solvable || run.passed());
    fits.then(|| Suspect::new(MistakeKind::ResultDropped, hint).answers(SudokuRun::claims_success))
}

/// Where only a yes or a no is given: the one flawed search that says the same.
fn says_the_same<'a>(runs: &[SudokuRun]) -> Option<Suspect<'a>> {
    let said = |run: &SudokuRun| run.answer.yes_or_no().filter(|_| run.is_finished());
    let answered: Vec<&SudokuRun> = runs.iter().filter(|run| said(run).is_some()).collect();
    if answered.len() < 2 * FEWEST_CASES || answered.iter().all(|run| run.passed()) {
        return None;
    }
    if answered.iter().all(|run| said(run) == Some(true)) {
        let hint = "Your search reports a solution to every puzzle, even where there is none. Does each call \
                    use what the calls that it makes return?";
        return Some(Suspect::new(MistakeKind::ResultDropped, hint));
    }
    let acts_like = |flaw: &Flaw| {
        let says = |run: &SudokuRun, order| flaw.answer(&run.clues, order).map(|grid| grid.is_some());
        ORDERS
            .iter()
            .any(|&order| answered.iter().all(|run| says(run, order).is_none_or(|it| said(run) == Some(it))))
    };
    let alike: Vec<Flaw> = every_flaw().filter(acts_like).collect();
    of_flaws(&alike)
}
