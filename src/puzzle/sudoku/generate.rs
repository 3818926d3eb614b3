//! Making cases that are quick for any plain search: random ones, spare ones and easier ones.

use super::flaws::{self, FAIR_EFFORT, FLAWS, ORDERS, Order};
use super::problem::{self, Board, Unit};
use super::solve;
use crate::puzzle::{Cost, Promises, SeededRng};

/// Beyond this many digits placed, a plain search takes seconds in Octave.
const SLOW_EFFORT: usize = 2_000;

/// Between them they expose every flaw in every order of search.
pub const EXPOSING: [&str; 7] = [
    include_str!("../../../fixtures/sudoku/no-guessing.in"),
    include_str!("../../../fixtures/sudoku/backtracking.in"),
    include_str!("../../../fixtures/sudoku/needs-rows.in"),
    include_str!("../../../fixtures/sudoku/needs-columns.in"),
    include_str!("../../../fixtures/sudoku/needs-boxes.in"),
    include_str!("../../../fixtures/sudoku/needs-whole-boxes.in"),
    include_str!("../../../fixtures/sudoku/needs-box-edges.in"),
];
pub const UNSOLVABLE: &str = include_str!("../../../fixtures/sudoku/no-solution.in");

/// An easy puzzle and a harder one, each with one solution, and a third with none unless one is promised.
pub fn generate(rng: &mut SeededRng, promises: &Promises) -> [Board; 3] {
    if promises.only_existence {
        // Neither a case's place nor its number of blanks may tell its answer.
        let mut answers = [true, false, rng.chance(50)];
        rng.shuffle(&mut answers);
        return answers.map(|is_solvable| if is_solvable { solvable(rng, 27) } else { unsolvable(rng) });
    }
    [
        solvable(rng, 24),
        solvable(rng, 34),
        if promises.solvable { solvable(rng, 29) } else { unsolvable(rng) },
    ]
}

/// Puzzles to offer or add where the cases let a mistake through. They are always the same.
pub fn pool(promises: &Promises) -> Vec<Board> {
    let mut pool: Vec<Board> = EXPOSING.map(problem::read).into();
    if !promises.solvable {
        pool.push(problem::read(UNSOLVABLE));
    }
    if promises.only_existence {
        let mut rng = SeededRng::new("spare puzzles");
        pool.extend((0..4).map(|_| unsolvable(&mut rng)));
        pool.extend(solved_only_by_flaws());
    }
    pool
}

/// Puzzles with no solution that a flawed search fills in all the same. Each is a wrong grid that such a
/// search ends on, less the digits that clash.
fn solved_only_by_flaws() -> Vec<Board> {
    let mut puzzles = Vec::new();
    for (flaw, order) in FLAWS.iter().flat_map(|&flaw| ORDERS.map(|order| (flaw, order))) {
        let wrong_grids =
            EXPOSING.iter().filter_map(|input| flaw.answer(&problem::read(input), order).flatten());
        let is_caught =
            |clues: &Board| flaw.answer(clues, order).flatten().is_some() && !solve::is_solvable(clues);
        let mut candidates =
            wrong_grids.flat_map(|grid| [false, true].map(|last| without_clashes(&grid, last)));
        if !puzzles.iter().any(is_caught) {
            puzzles.extend(candidates.find(is_caught));
        }
    }
    puzzles
}

/// Of two cells that clash the first is kept, or else the last.
fn without_clashes(grid: &Board, keeps_the_last: bool) -> Board {
    let mut clues = [0; 81];
    for cell in (0..81).map(|turn| if keeps_the_last { 80 - turn } else { turn }) {
        if problem::fits(&clues, cell, grid[cell]) {
            clues[cell] = grid[cell];
        }
    }
    clues
}

pub fn cost(clues: &Board) -> Cost {
    let is_slow = |&order: &Order| flaws::effort_to_answer(clues, order, SLOW_EFFORT) > SLOW_EFFORT;
    let advice =
        format!("a search that fills the first blank places over {SLOW_EFFORT} digits; give more clues");
    Cost {
        // A call for each cell, and one that finds the grid full.
        depth: 82,
        too_slow: ORDERS.iter().any(is_slow).then_some(advice),
        several_answers: solve::solutions(clues, 2).len() > 1,
    }
}

fn solvable(rng: &mut SeededRng, blanks: usize) -> Board {
    let grid = full_grid(rng);
    loop {
        let clues = blanked(grid, blanks, rng);
        if is_fair(&clues) && solve::solutions(&clues, 2).len() == 1 {
            return clues;
        }
    }
}

/// A puzzle with one more clue, which breaks no rule but belongs to no solution.
fn unsolvable(rng: &mut SeededRng) -> Board {
    let grid = full_grid(rng);
    loop {
        let mut clues = blanked(grid, 28, rng);
        let placings = problem::blanks(&clues).flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
        let placings: Vec<_> = placings.filter(|&(cell, digit)| problem::fits(&clues, cell, digit)).collect();
        let (cell, digit) = placings[rng.below(placings.len())];
        clues[cell] = digit;
        if solve::solution(&clues).is_none() && is_fair(&clues) {
            return clues;
        }
    }
}

fn is_fair(clues: &Board) -> bool {
    flaws::effort(clues, FAIR_EFFORT) <= FAIR_EFFORT
}

fn full_grid(rng: &mut SeededRng) -> Board {
    // The boxes on the diagonal share no row or column, so any filling of them can be completed.
    let mut start = [0; 81];
    let mut digits = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    for number in [0, 4, 8] {
        rng.shuffle(&mut digits);
        (0..9).for_each(|place| start[Unit::Box.cell(number, place)] = digits[place]);
    }
    solve::solution(&start).unwrap_or(start)
}

fn blanked(mut grid: Board, blanks: usize, rng: &mut SeededRng) -> Board {
    let mut cells: Vec<usize> = (0..81).collect();
    rng.shuffle(&mut cells);
    cells[..blanks].iter().for_each(|&cell| grid[cell] = 0);
    grid
}

/// The puzzle with half its blanks filled in, then a quarter, and so on down to one.
/// A solvable puzzle stays solvable, and more clues never make a puzzle solvable.
pub fn easier(clues: &Board) -> Vec<Board> {
    let solution = solve::solution(clues);
    let blanks: Vec<usize> = problem::blanks(clues).collect();
    let widths = std::iter::successors(Some(blanks.len().div_ceil(2)), |&w| (w > 1).then(|| w.div_ceil(2)));
    let mut boards = Vec::new();
    for cells in widths.flat_map(|width| blanks.chunks(width.max(1))) {
        let mut easier = *clues;
        for &cell in cells {
            let any_fit = || (1..=9).find(|&digit| problem::fits(&easier, cell, digit)).unwrap_or(0);
            easier[cell] = solution.map_or_else(any_fit, |solution| solution[cell]);
        }
        if easier != *clues && !boards.contains(&easier) {
            boards.push(easier);
        }
    }
    boards
}
