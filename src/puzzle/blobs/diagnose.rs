//! Naming a submission's mistake from its counts and crashes over all cases.

use super::flaws::{self, Flaw, Wrap, has_joined_cells};
use super::problem::{BlobGrid, Connectivity};
use crate::model::{Ending, Mistake};
use crate::puzzle::Attempt;
use crate::puzzle::grid::{SIDES, step_name};
use crate::puzzle::mistake::MistakeKind;
use crate::text::list;

/// Larger grids are left out when trying each flaw.
const MOST_CELLS: usize = 2500;

/// Fewer cases than this fit too many explanations.
const FEWEST_CASES: usize = 4;

pub struct BlobRun<'a> {
    pub grid: &'a BlobGrid,
    pub attempt: &'a Attempt<'a>,
    /// `None` unless the program ran to its end and gave a count.
    pub count: Option<i64>,
    pub expected: i64,
}

impl BlobRun<'_> {
    pub fn is_right(&self) -> bool {
        self.count == Some(self.expected)
    }

    fn is_square(&self) -> bool {
        self.grid.height == self.grid.width
    }

    fn ran_away(&self) -> bool {
        self.attempt.ran_away()
    }

    fn crashed(&self) -> bool {
        self.attempt.crashed()
    }
}

pub fn name(connectivity: Connectivity, runs: &[BlobRun]) -> Vec<Mistake> {
    if runs.iter().all(BlobRun::is_right) {
        return Vec::new();
    }
    let mut mistakes = endless(connectivity, runs);
    // A starter gives 0 for every grid, and so does any program that never finds a filled cell.
    let counts_nothing = runs.iter().all(|case| case.count.is_some_and(|count| count <= 0));
    if mistakes.is_empty() && runs.len() >= FEWEST_CASES && !counts_nothing {
        let (edge, flaw) = (off_edge(runs), matching_flaw(connectivity, runs));
        let crashes = runs.iter().filter(|case| case.crashed()).count();
        let miscounts = runs.iter().filter(|case| case.count.is_some() && !case.is_right()).count();
        let square = || assumes_square(runs).then(|| MistakeKind::AssumesSquare.with_hint(SQUARE_HINT));
        match ignores_input(runs).or_else(square) {
            Some(cause) => mistakes.push(cause),
            None if crashes > miscounts => mistakes.extend(edge.or(flaw)),
            None => mistakes.extend(flaw.into_iter().chain(edge)),
        }
    }
    mistakes
}

const SQUARE_HINT: &str = "Your program goes wrong only when the grid is not square. Check each place that uses \
                           the number of rows or the number of columns.";

fn endless(connectivity: Connectivity, runs: &[BlobRun]) -> Vec<Mistake> {
    let overflowed = runs.iter().any(|case| matches!(case.attempt.ending, Ending::StackOverflow(_)));
    let joined = |case: &&BlobRun| has_joined_cells(connectivity, case.grid);
    let mut joined_cases = runs.iter().filter(joined);
    let always =
        runs.iter().filter(joined).count() >= FEWEST_CASES && joined_cases.all(|case| case.ran_away());
    let lone_cells_end = runs.iter().any(|case| case.expected > 0 && !joined(&case) && !case.ran_away());
    let lone_cells_run_away = runs.iter().any(|case| !joined(&case) && case.ran_away());
    if !(overflowed || (always && lone_cells_end)) {
        return Vec::new();
    }
    let unmarked = MistakeKind::NoVisitedMark.with_hint(
        "Your fill goes back and forth between neighbouring cells for ever. Is each cell marked before its \
         neighbours are visited, and is that mark tested?",
    );
    let unstopped = MistakeKind::NoBaseCase.with_hint(
        "Your fill never stops, even on a blob of one cell. Which cells should make it return at once?",
    );
    if lone_cells_run_away { vec![unstopped] } else { vec![unmarked] }
}

fn ignores_input(runs: &[BlobRun]) -> Option<Mistake> {
    let constant = runs[0].count.is_some() && runs.iter().all(|case| case.count == runs[0].count);
    let should_differ = runs.iter().any(|case| case.expected != runs[0].expected);
    let hint = "Your program gives the same count for every grid. Does it count the grid that it is given?";
    (constant && should_differ).then(|| MistakeKind::IgnoresInput.with_hint(hint))
}

fn assumes_square(runs: &[BlobRun]) -> bool {
    let squares = runs.iter().filter(|case| case.is_square());
    // One row or one column can fail for other reasons, such as how a library loads it.
    let oblong_fails = |case: &BlobRun| !case.is_right() && case.grid.height.min(case.grid.width) > 1;
    squares.clone().count() >= FEWEST_CASES
        && squares.clone().all(BlobRun::is_right)
        && runs.iter().filter(|case| oblong_fails(case)).count() >= 2
}

fn off_edge(runs: &[BlobRun]) -> Option<Mistake> {
    let at_the_edge =
        |case: &BlobRun| case.grid.places().any(|cell| case.grid[cell] && case.grid.on_border(cell));
    let out_of_range = runs.iter().any(|case| matches!(case.attempt.ending, Ending::OutOfRange(_)));
    let only_at_the_edge = runs.iter().any(BlobRun::crashed)
        && runs.iter().all(|case| !case.crashed() || at_the_edge(case))
        && runs.iter().any(|case| case.expected > 0 && !case.crashed());
    let only_thin = runs.iter().all(|case| !case.crashed() || case.grid.height.min(case.grid.width) == 1);
    let hint = "Your program looks at cells beyond the edge of the grid. Test all four limits before using a \
                row and column.";
    ((out_of_range || only_at_the_edge) && !only_thin).then(|| MistakeKind::OffEdge.with_hint(hint))
}

/// The first flaw that gives every count that the program gave.
fn matching_flaw(connectivity: Connectivity, runs: &[BlobRun]) -> Option<Mistake> {
    let mut counted: Vec<&BlobRun> =
        runs.iter().filter(|case| case.count.is_some() && case.grid.cells.len() <= MOST_CELLS).collect();
    counted.sort_by_key(|case| (case.is_right(), case.grid.cells.len()));
    if counted.len() < FEWEST_CASES || counted[0].is_right() {
        return None;
    }
    let fits = |flaw: &Flaw, by_columns| {
        counted.iter().all(|case| case.count == Some(flaw.count(connectivity, case.grid, by_columns)))
    };
    // How much a negative index joins depends on the order of the fill, but it is never more than this.
    let round = Flaw::Wraps(Wrap::Round([true, true]));
    let partly_wraps = |case: &&BlobRun| {
        case.count.is_some_and(|count| {
            (round.count(connectivity, case.grid, false)..=case.expected).contains(&count)
        })
    };
    let exact = flaws::all(connectivity).into_iter().find(|flaw| fits(flaw, false) || fits(flaw, true));
    let flaw = exact
        .or_else(|| (!counted[1].is_right() && counted.iter().all(partly_wraps)).then(|| round.clone()))?;
    Some(flaw.mistake(connectivity).with_hint(hint(connectivity, &flaw)))
}

fn hint(connectivity: Connectivity, flaw: &Flaw) -> String {
    let fixed = match flaw {
        Flaw::Steps(steps) if steps.is_empty() => {
            "You count every filled cell as a blob. Does the marking of a blob last until the scan reaches \
             its other cells?"
        }
        Flaw::Steps(steps) if flaw.mistake(connectivity) == MistakeKind::MissingDirection => {
            let missed = connectivity.steps().iter().filter(|step| !steps.contains(step));
            let missed = list(missed.map(|&step| step_name(step)), "or");
            return format!("Your fill never goes {missed}, so it counts some blobs more than once.");
        }
        Flaw::Steps(steps) => {
            let does = if steps.iter().all(|step| SIDES.contains(step)) { "does not join" } else { "joins" };
            let rule = connectivity.sentence();
            return format!("Your fill {does} cells that touch only at a corner. {rule}");
        }
        Flaw::Skips { borders, .. } | Flaw::StopsShort { borders } => {
            let names = ["the last column", "the last row", "the first column", "the first row"];
            let skipped = (0..4).rev().filter(|side| borders >> side & 1 == 1).map(|side| names[side]);
            let skipped = list(skipped, "and");
            return format!(
                "Your program leaves out {skipped}. Check where its loops and limits start and end."
            );
        }
        Flaw::OneStep(_) => "Your fill goes on in only one direction from each cell, but a blob can branch.",
        Flaw::Wraps(_) => {
            "Your fill runs off one edge of the grid and comes back at the opposite one, joining blobs that \
             do not touch."
        }
        Flaw::Square { .. } => SQUARE_HINT,
        Flaw::FillsEverything => {
            "Your fill does not stop at an empty cell, so the first blob swallows the whole grid."
        }
    };
    fixed.to_owned()
}
