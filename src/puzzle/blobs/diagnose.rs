//! Naming a submission's mistake from its counts and crashes over all cases.

use super::flaws::{self, Flaw, Wrap, has_joined_cells};
use super::{BlobGrid, Blobs};
use crate::model::{Ending, Mistake};
use crate::puzzle::grid::{SIDES, step_name};
use crate::text::list;

/// Larger pictures are left out when trying each flaw.
const MOST_CELLS: usize = 2500;

/// Fewer cases than this fit too many explanations.
const FEWEST_CASES: usize = 4;

pub struct Seen<'a> {
    pub picture: &'a BlobGrid,
    pub ending: &'a Ending,
    /// `None` unless the program ran to its end and gave a count.
    pub count: Option<i64>,
    pub expected: i64,
}

impl Seen<'_> {
    pub fn is_right(&self) -> bool {
        self.count == Some(self.expected)
    }

    fn is_square(&self) -> bool {
        self.picture.height == self.picture.width
    }

    fn ran_away(&self) -> bool {
        matches!(
            self.ending,
            Ending::StackOverflow(_) | Ending::Timeout(..) | Ending::MemoryLimit | Ending::OutputLimit
        )
    }

    fn crashed(&self) -> bool {
        matches!(self.ending, Ending::OutOfRange(_) | Ending::Crashed(_))
    }
}

pub fn name(blobs: Blobs, seen: &[Seen]) -> Vec<Mistake> {
    if seen.iter().all(Seen::is_right) {
        return Vec::new();
    }
    let mut mistakes = endless(blobs, seen);
    // A starter gives 0 for every grid, and so does any program that never finds a filled cell.
    let counts_nothing = seen.iter().all(|case| case.count.is_some_and(|count| count <= 0));
    if mistakes.is_empty() && seen.len() >= FEWEST_CASES && !counts_nothing {
        let (edge, flaw) = (off_edge(seen), matching_flaw(blobs, seen));
        let crashes = seen.iter().filter(|case| case.crashed()).count();
        let miscounts = seen.iter().filter(|case| case.count.is_some() && !case.is_right()).count();
        let square = || assumes_square(seen).then(|| Mistake::new("assumes-square", SQUARE_HINT));
        match ignores_input(seen).or_else(square) {
            Some(cause) => mistakes.push(cause),
            None if crashes > miscounts => mistakes.extend(edge.or(flaw)),
            None => mistakes.extend(flaw.into_iter().chain(edge)),
        }
    }
    mistakes
}

const SQUARE_HINT: &str = "Your program goes wrong only when the grid is not square. Check each place that uses \
                           the number of rows or the number of columns.";

fn endless(blobs: Blobs, seen: &[Seen]) -> Vec<Mistake> {
    let overflowed = seen.iter().any(|case| matches!(case.ending, Ending::StackOverflow(_)));
    let joined = |case: &&Seen| has_joined_cells(blobs, case.picture);
    let mut joined_cases = seen.iter().filter(joined);
    let always =
        seen.iter().filter(joined).count() >= FEWEST_CASES && joined_cases.all(|case| case.ran_away());
    let lone_cells_end = seen.iter().any(|case| case.expected > 0 && !joined(&case) && !case.ran_away());
    let lone_cells_run_away = seen.iter().any(|case| !joined(&case) && case.ran_away());
    if !(overflowed || (always && lone_cells_end)) {
        return Vec::new();
    }
    let unmarked = Mistake::new(
        "no-visited-mark",
        "Your fill goes back and forth between neighbouring cells for ever. Is each cell marked before its \
         neighbours are visited, and is that mark tested?",
    );
    let unstopped = Mistake::new(
        "no-base-case",
        "Your fill never stops, even on a blob of one cell. Which cells should make it return at once?",
    );
    if lone_cells_run_away { vec![unstopped] } else { vec![unmarked] }
}

fn ignores_input(seen: &[Seen]) -> Option<Mistake> {
    let constant = seen[0].count.is_some() && seen.iter().all(|case| case.count == seen[0].count);
    let should_differ = seen.iter().any(|case| case.expected != seen[0].expected);
    let hint = "Your program gives the same count for every grid. Does it count the grid that it is given?";
    (constant && should_differ).then(|| Mistake::new("ignores-input", hint))
}

fn assumes_square(seen: &[Seen]) -> bool {
    let squares = seen.iter().filter(|case| case.is_square());
    // One row or one column can fail for other reasons, such as how a library loads it.
    let oblong_fails = |case: &Seen| !case.is_right() && case.picture.height.min(case.picture.width) > 1;
    squares.clone().count() >= FEWEST_CASES
        && squares.clone().all(Seen::is_right)
        && seen.iter().filter(|case| oblong_fails(case)).count() >= 2
}

fn off_edge(seen: &[Seen]) -> Option<Mistake> {
    let at_the_edge =
        |case: &Seen| case.picture.places().any(|cell| case.picture[cell] && case.picture.on_border(cell));
    let out_of_range = seen.iter().any(|case| matches!(case.ending, Ending::OutOfRange(_)));
    let only_at_the_edge = seen.iter().any(Seen::crashed)
        && seen.iter().all(|case| !case.crashed() || at_the_edge(case))
        && seen.iter().any(|case| case.expected > 0 && !case.crashed());
    let only_thin =
        seen.iter().all(|case| !case.crashed() || case.picture.height.min(case.picture.width) == 1);
    let hint = "Your program looks at cells beyond the edge of the grid. Test all four limits before using a \
                row and column.";
    ((out_of_range || only_at_the_edge) && !only_thin).then(|| Mistake::new("off-edge", hint))
}

/// The first flaw that gives every count that the program gave.
fn matching_flaw(blobs: Blobs, seen: &[Seen]) -> Option<Mistake> {
    let mut counted: Vec<&Seen> =
        seen.iter().filter(|case| case.count.is_some() && case.picture.cells.len() <= MOST_CELLS).collect();
    counted.sort_by_key(|case| (case.is_right(), case.picture.cells.len()));
    if counted.len() < FEWEST_CASES || counted[0].is_right() {
        return None;
    }
    let fits = |flaw: &Flaw, by_columns| {
        counted.iter().all(|case| case.count == Some(flaw.count(blobs, case.picture, by_columns)))
    };
    // How much a negative index joins depends on the order of the fill, but it is never more than this.
    let round = Flaw::Wraps(Wrap::Round([true, true]));
    let partly_wraps = |case: &&Seen| {
        case.count
            .is_some_and(|count| (round.count(blobs, case.picture, false)..=case.expected).contains(&count))
    };
    let exact = flaws::all(blobs).into_iter().find(|flaw| fits(flaw, false) || fits(flaw, true));
    let flaw = exact
        .or_else(|| (!counted[1].is_right() && counted.iter().all(partly_wraps)).then(|| round.clone()))?;
    Some(Mistake::new(flaw.mistake(blobs), hint(blobs, &flaw)))
}

fn hint(blobs: Blobs, flaw: &Flaw) -> String {
    match flaw {
        Flaw::Steps(steps) if steps.is_empty() => {
            "You count every filled cell as a blob. Does the marking of a blob last until the scan reaches its other cells?".into()
        }
        Flaw::Steps(steps) if flaw.mistake(blobs) == "missing-direction" => {
            let missed = blobs.steps().iter().filter(|step| !steps.contains(step));
            format!("Your fill never goes {}, so it counts some blobs more than once.", list(missed.map(|&step| step_name(step)), "or"))
        }
        Flaw::Steps(steps) => {
            let does = if steps.iter().all(|step| SIDES.contains(step)) { "does not join" } else { "joins" };
            format!("Your fill {does} cells that touch only at a corner. {}", blobs.joining_rule())
        }
        Flaw::OneStep(_) => "Your fill goes on in only one direction from each cell, but a blob can branch.".into(),
        Flaw::Wraps(_) => "Your fill runs off one edge of the grid and comes back at the opposite one, joining blobs that do not touch.".into(),
        Flaw::Skips { borders, .. } | Flaw::StopsShort { borders } => {
            let names = ["last column", "last row", "first column", "first row"];
            let skipped = (0..4).rev().filter(|side| borders >> side & 1 == 1).map(|side| format!("the {}", names[side]));
            format!("Your program leaves out {}. Check where its loops and limits start and end.", list(skipped, "and"))
        }
        Flaw::Square { .. } => SQUARE_HINT.into(),
        Flaw::FillsEverything => "Your fill does not stop at an empty cell, so the first blob swallows the whole grid.".into(),
    }
}
