//! Which cell of the grid each call is about.
//!
//! Students pass a row and a column, a column and a row, a pair or one index, and count from 0 or from 1.
//! Each reading is tried, and the one wins under which the calls that go on stand on cells that can be
//! searched, next to their callers' cells.

use super::tree::{Call, CallTree};
use crate::contract::{Cell, GridInstance};

#[derive(Clone, Copy)]
enum CellArguments {
    /// Two whole numbers, from this one on, among all that the arguments hold.
    Pair { first: usize, is_swapped: bool },
    /// One that counts the cells row by row.
    Index(usize),
}

/// One for each call. All are `None` if no reading fits.
pub fn of_calls(tree: &CallTree, grid: &GridInstance) -> Vec<Option<[usize; 2]>> {
    let mut cells = vec![None; tree.calls.len()];
    for site in 0..tree.sites.len() {
        let calls: Vec<usize> = (0..tree.calls.len()).filter(|&call| tree.calls[call].site == site).collect();
        let most = calls.iter().map(|&call| numbers(&tree.calls[call]).len()).max().unwrap_or(0);
        let pairs = (1..most).flat_map(|second| {
            [false, true].map(|is_swapped| CellArguments::Pair { first: second - 1, is_swapped })
        });
        let mut best = (0, None);
        for place in pairs.chain((0..most).map(CellArguments::Index)) {
            for base in [0, 1] {
                let read = |call: usize| cell(&tree.calls[call], place, base, grid.size());
                let score = fit(tree, &calls, grid, &read);
                if score > best.0 {
                    best = (score, Some((place, base)));
                }
            }
        }
        if let Some((place, base)) = best.1 {
            for &call in &calls {
                cells[call] = cell(&tree.calls[call], place, base, grid.size());
            }
        }
    }
    cells
}

/// Those of `f(grid, 2, (3, 4))` are 2, 3 and 4.
fn numbers(call: &Call) -> Vec<i64> {
    let texts = call.arguments.iter().filter_map(|argument| argument.text());
    let is_pair = |text: &&str| text.matches(',').count() <= 1;
    let words = texts.filter(is_pair).flat_map(|text| text.split(|c: char| !c.is_alphanumeric() && c != '-'));
    words.filter_map(|word| word.parse::<i32>().ok().map(i64::from)).collect()
}

fn cell(call: &Call, place: CellArguments, base: i64, [rows, columns]: [usize; 2]) -> Option<[usize; 2]> {
    let numbers = numbers(call);
    let at = |index: usize| usize::try_from(numbers.get(index)? - base).ok();
    let [row, column] = match place {
        CellArguments::Pair { first, is_swapped: false } => [at(first)?, at(first + 1)?],
        CellArguments::Pair { first, is_swapped: true } => [at(first + 1)?, at(first)?],
        CellArguments::Index(index) => [at(index)?.checked_div(columns)?, at(index)? % columns],
    };
    (row < rows && column < columns).then_some([row, column])
}

/// How well a reading fits. 0 if it fails for a third of the calls that go on, or never moves.
fn fit(
    tree: &CallTree,
    calls: &[usize],
    grid: &GridInstance,
    read: &dyn Fn(usize) -> Option<[usize; 2]>,
) -> usize {
    let kind = |[row, column]: [usize; 2]| grid.rows[row][column];
    let is_sudoku = matches!(kind([0, 0]), Cell::Blank | Cell::Digit(_));
    let (mut steps, mut good, mut score) = (0, 0, 0);
    for &call in calls {
        let Some(outer) = tree.calls[call].outer else {
            score += 3 * usize::from(read(call).is_some_and(|cell| matches!(kind(cell), Cell::Start)));
            continue;
        };
        steps += 1;
        let Some(from) = read(outer).filter(|&from| !matches!(kind(from), Cell::Wall | Cell::Empty)) else {
            continue;
        };
        good += 1;
        let Some(to) = read(call).filter(|&to| to != from) else { continue };
        let is_near = from[0].abs_diff(to[0]) <= 1 && from[1].abs_diff(to[1]) <= 1;
        // A Sudoku's search jumps from blank to blank, and only a blank gives it a choice.
        score += usize::from(is_near || is_sudoku) + usize::from(kind(from) == Cell::Blank);
    }
    if good * 3 < steps * 2 || score * 4 < steps { 0 } else { score + good * usize::from(score > 0) }
}
