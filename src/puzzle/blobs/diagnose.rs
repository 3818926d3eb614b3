//! The mistakes that a submission's counts and crashes may point to.

use super::flaws::{self, Flaw, Wrap, has_joined_cells};
use super::problem::{BlobGrid, Connectivity};
use super::read::CountAnswer;
use crate::model::Mistake;
use crate::puzzle::Attempt;
use crate::puzzle::diagnose::{self, FEWEST_CASES, PuzzleRun, SQUARE_HINT, count};
use crate::puzzle::grid::{SIDES, Step, step_name};
use crate::puzzle::mistake::MistakeKind;
use crate::text::list;

/// Larger grids are left out when trying each flaw.
const MOST_CELLS: usize = 2500;

pub struct BlobRun<'a> {
    pub attempt: &'a Attempt<'a>,
    pub grid: &'a BlobGrid,
    /// `None` unless the program ran to its end and gave a count.
    pub count: Option<i64>,
    pub expected: i64,
}

impl<'a> BlobRun<'a> {
    pub fn new(attempt: &'a Attempt, grid: &'a BlobGrid, answer: &CountAnswer, expected: i64) -> Self {
        let count = answer.count.filter(|_| attempt.ran_to_the_end()).map(|(count, _)| count);
        Self { attempt, grid, count, expected }
    }

    /// One row or one column can fail for other reasons, such as how a library loads it.
    fn is_thin(&self) -> bool {
        self.grid.height.min(self.grid.width) == 1
    }
}

impl PuzzleRun for BlobRun<'_> {
    fn attempt(&self) -> &Attempt<'_> {
        self.attempt
    }

    fn has_right_answer(&self) -> bool {
        self.count == Some(self.expected)
    }
}

type Suspect<'a> = diagnose::Suspect<'a, BlobRun<'a>>;

pub fn name(connectivity: Connectivity, runs: &[BlobRun]) -> Vec<Mistake> {
    // A starter gives 0 for every grid, and so does any program that never finds a filled cell.
    let counts_nothing = runs.iter().all(|run| run.count.is_some_and(|count| count <= 0));
    if runs.len() < FEWEST_CASES || counts_nothing {
        return Vec::new();
    }
    let size = |run: &BlobRun| (!run.is_thin() || run.grid.cells.len() == 1).then(|| run.grid.size());
    diagnose::name(
        runs,
        &[
            &|| endless(connectivity, runs),
            &|| ignores_input(runs),
            &|| Suspect::assumes_square(runs, size, FEWEST_CASES),
            &|| matching_flaw(connectivity, runs),
            &|| off_edge(runs),
        ],
    )
}

fn endless<'a>(connectivity: Connectivity, runs: &[BlobRun]) -> Option<Suspect<'a>> {
    let is_joined = |run: &BlobRun| has_joined_cells(connectivity, run.grid);
    let always = runs.iter().all(|run| run.hit_a_limit() || !is_joined(run));
    let lone_cells_end = runs.iter().any(|run| run.expected > 0 && !is_joined(run) && !run.hit_a_limit());
    if !(runs.iter().any(BlobRun::overflowed) || (always && lone_cells_end)) {
        return None;
    }
    if runs.iter().any(|run| !is_joined(run) && run.hit_a_limit()) {
        let hint =
            "Your fill never stops, even on a blob of one cell. Which cells should make it return at once?";
        return Some(Suspect::endless(MistakeKind::NoBaseCase, hint));
    }
    let hint = "Your fill goes back and forth between neighbouring cells for ever. Is each cell marked \
                before its neighbours are visited, and is that mark tested?";
    Some(Suspect::endless(MistakeKind::NoVisitedMark, hint))
}

fn ignores_input<'a>(runs: &[BlobRun<'a>]) -> Option<Suspect<'a>> {
    let hint = "Your program gives the same count for every grid. Does it count the grid that it is given?";
    Suspect::same_answer(runs, |run| run.count, hint)
}

/// A program that crashes only where a blob lies on the edge.
fn off_edge<'a>(runs: &[BlobRun]) -> Option<Suspect<'a>> {
    let at_the_edge =
        |run: &BlobRun| run.grid.places().any(|cell| run.grid[cell] && run.grid.on_border(cell));
    // Most grids have a blob on some edge, so there must be one side whose blobs nearly always fail.
    let is_unguarded = |side: Step| {
        let reaches = |run: &BlobRun| {
            run.grid.places().any(|cell| run.grid[cell] && run.grid.step(cell, side).is_none())
        };
        count(runs, |run| reaches(run) && !run.passed()) * 4 >= count(runs, reaches) * 3
    };
    let fits = runs.iter().all(|run| !run.indexed_out_of_range() || at_the_edge(run))
        && SIDES.into_iter().any(is_unguarded)
        && count(runs, |run| run.indexed_out_of_range() && !run.is_thin()) > 0;
    let hint = "Your program looks at cells beyond the edge of the grid. Test all four limits before using a \
                row and column.";
    fits.then(|| {
        Suspect::new(MistakeKind::OffEdge, hint).answers(|_| false).endings(BlobRun::indexed_out_of_range)
    })
}

/// The first flaw that gives every count that the program gave.
fn matching_flaw<'a>(connectivity: Connectivity, runs: &[BlobRun]) -> Option<Suspect<'a>> {
    let mut counted: Vec<&BlobRun> =
        runs.iter().filter(|run| run.count.is_some() && run.grid.cells.len() <= MOST_CELLS).collect();
    counted.sort_by_key(|run| (run.passed(), run.grid.cells.len()));
    if counted.len() < FEWEST_CASES || counted[0].passed() {
        return None;
    }
    let fits = |flaw: &Flaw, by_columns| {
        counted.iter().all(|run| run.count == Some(flaw.count(connectivity, run.grid, by_columns)))
    };
    // How much a negative index joins depends on the order of the fill, but it is never more than this.
    let round = Flaw::Wraps(Wrap::Round([true, true]));
    let partly_wraps = |run: &&BlobRun| {
        run.count
            .is_some_and(|count| (round.count(connectivity, run.grid, false)..=run.expected).contains(&count))
    };
    let exact = flaws::all(connectivity).into_iter().find(|flaw| fits(flaw, false) || fits(flaw, true));
    let flaw = exact
        .or_else(|| (!counted[1].passed() && counted.iter().all(partly_wraps)).then(|| round.clone()))?;
    Some(
        Suspect::new(flaw.mistake(connectivity), hint(connectivity, &flaw))
            .answers(|run| run.count.is_some()),
    )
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
