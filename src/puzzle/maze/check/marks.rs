//! Checking a path that is marked on the maze: can its cells be put in order as one walk?
//!
//! The marks must join the start to the finish by fair steps (`find_break`), and one walk must pass through
//! them all (`check_one_walk`). Here they join, but no walk can take in the lowest mark, so that one is a
//! dead end:
//!
//! ```text
//! S**F
//! .*..
//! ```

use super::walk::{over_the_edge, position};
use super::{Fault, Route};
use crate::puzzle::grid::{Cell, Grid, SIDES, SIDES_AND_CORNERS, Step, orders};
use crate::puzzle::maze::problem::MazeGrid;

/// How many cells the search for a walk may look at.
const BUDGET: usize = 4_000_000;

/// `marked` leaves out the start and the finish.
pub fn check(maze: &MazeGrid, marked: Vec<Cell>, line: usize) -> Route {
    let inside = with_ends(maze, &marked);
    let (fault, complete) = match find_break(maze, &inside) {
        Some((fault, complete)) => (Some(fault), complete),
        None => (check_one_walk(maze, &inside, &marked), true),
    };
    let wall = marked.iter().find(|&&cell| !maze.open[cell]).map(|&cell| Fault::Wall(cell));
    let fault = wall.or(fault);
    let row = match fault {
        Some(Fault::Wall(cell) | Fault::DeadEnd(cell) | Fault::Stops(cell)) => cell[0],
        Some(Fault::Diagonal(cell, _) | Fault::Wraps(cell, _)) => cell[0],
        _ => 0,
    };
    Route { cells: marked, ordered: false, fault, complete, line: line + row }
}

/// What keeps the marks from joining the start to the finish, if anything does.
pub fn first_break(maze: &MazeGrid, marked: &[Cell]) -> Option<Fault> {
    find_break(maze, &with_ends(maze, marked)).map(|(fault, _)| fault)
}

fn with_ends(maze: &MazeGrid, marked: &[Cell]) -> Grid<bool> {
    let mut inside = maze.open.same_size(false);
    for &cell in marked.iter().chain([&maze.start, &maze.finish]) {
        inside[cell] = true;
    }
    inside
}

/// Where the marks fail to join the start to the finish, and whether an unfair step would join them.
fn find_break(maze: &MazeGrid, inside: &Grid<bool>) -> Option<(Fault, bool)> {
    let Err(last) = spread(maze, inside, |_| Vec::new()) else { return None };
    let corners = |cell| SIDES_AND_CORNERS[4..].iter().filter_map(|&step| inside.step(cell, step)).collect();
    if let Ok(Some([from, to])) = spread(maze, inside, corners) {
        return Some((Fault::Diagonal(from, to), true));
    }
    // One unmarked cell is likelier than a step over the edge.
    let over_a_gap =
        |cell| SIDES.into_iter().filter_map(|step| maze.step(maze.step(cell, step)?, step)).collect();
    if let Ok(Some([from, _])) = spread(maze, inside, over_a_gap) {
        return Some((Fault::Stops(from), true));
    }
    if let Ok(Some([from, to])) = spread(maze, inside, |cell| over_the_edge(maze, cell).collect()) {
        return Some((Fault::Wraps(from, to), true));
    }
    Some((Fault::Stops(last), false))
}

/// Spreads from the start through the marks, taking an `unfair` step only when there is no other. Gives
/// the first such step on the way to the finish, or fails with the farthest cell that it reached.
fn spread(
    maze: &MazeGrid,
    inside: &Grid<bool>,
    unfair: impl Fn(Cell) -> Vec<Cell>,
) -> Result<Option<[Cell; 2]>, Cell> {
    let mut left = inside.clone();
    left[maze.start] = false;
    let mut reached = vec![(maze.start, None)];
    let (mut fairly_done, mut unfairly_done) = (0, 0);
    while unfairly_done < reached.len() {
        let is_fair = fairly_done < reached.len();
        let done = if is_fair { &mut fairly_done } else { &mut unfairly_done };
        let (cell, first_unfair) = reached[*done];
        *done += 1;
        if cell == maze.finish {
            return Ok(first_unfair);
        }
        let mut reach = |next: Cell| {
            if std::mem::take(&mut left[next]) {
                reached.push((next, first_unfair.or((!is_fair).then_some([cell, next]))));
            }
        };
        if is_fair {
            inside.beside(cell).for_each(&mut reach)
        } else {
            unfair(cell).into_iter().for_each(&mut reach)
        }
    }
    Err(reached[reached.len() - 1].0)
}

/// What is wrong with marks that do join the start to the finish.
fn check_one_walk(maze: &MazeGrid, inside: &Grid<bool>, marked: &[Cell]) -> Option<Fault> {
    if replays(maze, inside, SIDES, marked.len()) {
        return None;
    }
    let useful = on_some_path(inside, maze.start, maze.finish);
    let stray = marked.iter().filter(|&&cell| !useful[cell]);
    if let Some(&tip) = stray.min_by_key(|&&cell| inside.beside(cell).filter(|&next| inside[next]).count()) {
        return Some(Fault::DeadEnd(tip));
    }
    // A walk alternates between the colours of a chessboard.
    let colour = |cell: &Cell| if position(*cell).iter().sum::<isize>() % 2 == 0 { 1 } else { -1 };
    let balance: isize = marked.iter().map(colour).sum();
    if 2 * balance != -(colour(&maze.start) + colour(&maze.finish)) {
        return Some(Fault::Tangle);
    }
    if orders().any(|order| replays(maze, inside, order, marked.len())) {
        return None;
    }
    search_for_walk(maze, inside, marked.len())
}

/// Whether always taking the first step in `order` that stays on the marks passes through them all, as it
/// does when they are a depth-first search's path.
fn replays(maze: &MazeGrid, inside: &Grid<bool>, order: [Step; 4], marks: usize) -> bool {
    let mut left = inside.clone();
    (left[maze.start], left[maze.finish]) = (false, false);
    let mut here = maze.start;
    for _ in 0..marks {
        let mut next = order.into_iter().filter_map(|step| left.step(here, step));
        let Some(next) = next.find(|&next| left[next]) else { return false };
        left[next] = false;
        here = next;
    }
    inside.beside(here).any(|next| next == maze.finish)
}

/// Tries every walk, the cell with the fewest exits first, dropping one as soon as it cuts off a mark.
fn search_for_walk(maze: &MazeGrid, inside: &Grid<bool>, marks: usize) -> Option<Fault> {
    let mut left = inside.clone();
    let mut spent = 0;
    let mut walk: Vec<(Cell, Vec<Cell>)> = Vec::new();
    let mut entering = Some(maze.start);
    while spent < BUDGET {
        if let Some(cell) = entering {
            left[cell] = false;
            let exits = |cell| left.beside(cell).filter(|&next| left[next]).count();
            if walk.len() == marks && exits(cell) == 1 {
                return None;
            }
            let mut choices: Vec<Cell> =
                left.beside(cell).filter(|&next| left[next] && next != maze.finish).collect();
            choices.sort_by_key(|&next| std::cmp::Reverse(exits(next)));
            if choices.len() > 1 {
                spent += left.cells.len();
                let mut rest = left.clone();
                rest[cell] = true;
                if on_some_path(&rest, cell, maze.finish) != rest {
                    choices.clear();
                }
            }
            walk.push((cell, choices));
        }
        spent += 1;
        let Some((cell, choices)) = walk.last_mut() else { return Some(Fault::Tangle) };
        entering = choices.pop();
        if entering.is_none() {
            left[*cell] = true;
            walk.pop();
        }
    }
    Some(Fault::Unsettled)
}

/// The cells of `inside` that lie on some path from `start` to `finish` that enters no cell twice: with
/// a link added between the two ends, those that no single cell cuts off from that link.
pub fn on_some_path(inside: &Grid<bool>, start: Cell, finish: Cell) -> Grid<bool> {
    // When each cell was found, and the earliest cell that its part of the search touches.
    let (mut found, mut low) = (inside.same_size(0_u32), inside.same_size(u32::MAX));
    (found[start], found[finish]) = (1, 2);
    let mut tree: Vec<[Cell; 2]> = Vec::new();
    let mut calls = vec![(finish, 0)];
    while let Some((cell, tried)) = calls.pop() {
        let Some(&step) = SIDES.get(tried) else {
            if let Some(&(parent, _)) = calls.last() {
                low[parent] = low[parent].min(low[cell]);
            }
            continue;
        };
        calls.push((cell, tried + 1));
        match inside.step(cell, step).filter(|&next| inside[next]) {
            Some(next) if found[next] == 0 => {
                found[next] = tree.len() as u32 + 3;
                tree.push([cell, next]);
                calls.push((next, 0));
            }
            Some(next) => low[cell] = low[cell].min(found[next]),
            None => {}
        }
    }
    let mut useful = inside.same_size(false);
    (useful[start], useful[finish]) = (true, true);
    for [parent, cell] in tree {
        useful[cell] = useful[parent] && low[cell] < found[parent];
    }
    useful
}
