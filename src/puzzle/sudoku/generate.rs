//! New puzzles that are quick for any plain search, and easier versions of a puzzle.

use super::flaws::{self, FAIR_EFFORT};
use super::problem::{self, Board, Unit};
use super::solve;
use crate::puzzle::SeededRng;

/// An easy puzzle and a harder one, each with one solution, and a puzzle with none.
pub fn cases(rng: &mut SeededRng) -> [Board; 3] {
    [solvable(rng, 24), solvable(rng, 34), unsolvable(rng)]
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
