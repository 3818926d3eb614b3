//! Checking a path that is marked on the maze: can its cells be put in order as one walk?

use super::MazeGrid;
use super::walk::{Fault, Route, over_the_edge, place};
use crate::puzzle::grid::{Cell, Grid, SIDES, SIDES_AND_CORNERS, Step, orders};

/// How many cells the search for a walk may look at.
const BUDGET: usize = 4_000_000;

/// `marked` leaves out the start and the finish.
pub fn check(plan: &MazeGrid, marked: Vec<Cell>, line: usize) -> Route {
    let mut inside = plan.open.same_size(false);
    for &cell in marked.iter().chain([&plan.start, &plan.finish]) {
        inside[cell] = true;
    }
    let (fault, complete) = match break_in(plan, &inside) {
        Some((fault, complete)) => (Some(fault), complete),
        None => (tangle(plan, &inside, &marked), true),
    };
    let wall = marked.iter().find(|&&cell| !plan.open[cell]).map(|&cell| Fault::Wall(cell));
    let fault = wall.or(fault);
    let row = match fault {
        Some(Fault::Wall(cell) | Fault::DeadEnd(cell) | Fault::Stops(cell)) => cell[0],
        Some(Fault::Diagonal(cell, _) | Fault::Wraps(cell, _)) => cell[0],
        _ => 0,
    };
    Route { cells: marked, ordered: false, fault, complete, line: line + row }
}

/// Where the marks fail to join the start to the finish, and whether an unfair step would join them.
fn break_in(plan: &MazeGrid, inside: &Grid<bool>) -> Option<(Fault, bool)> {
    let last = match spread(plan, inside, |_| Vec::new()) {
        Ok(_) => return None,
        Err(last) => last,
    };
    let corners = |cell| SIDES_AND_CORNERS[4..].iter().filter_map(|&step| inside.step(cell, step)).collect();
    if let Ok(Some([from, to])) = spread(plan, inside, corners) {
        return Some((Fault::Diagonal(from, to), true));
    }
    // One unmarked cell is a likelier story than a trip over the edge.
    let over_a_gap =
        |cell| SIDES.into_iter().filter_map(|step| plan.step(plan.step(cell, step)?, step)).collect();
    if let Ok(Some([from, _])) = spread(plan, inside, over_a_gap) {
        return Some((Fault::Stops(from), true));
    }
    if let Ok(Some([from, to])) = spread(plan, inside, |cell| over_the_edge(plan, cell).collect()) {
        return Some((Fault::Wraps(from, to), true));
    }
    Some((Fault::Stops(last), false))
}

/// Spreads from the start through the marks, taking an `unfair` step only when there is no other. Gives
/// the first such step on the way to the finish, or fails with the farthest cell that it reached.
fn spread(
    plan: &MazeGrid,
    inside: &Grid<bool>,
    unfair: impl Fn(Cell) -> Vec<Cell>,
) -> Result<Option<[Cell; 2]>, Cell> {
    let mut left = inside.clone();
    left[plan.start] = false;
    let mut reached = vec![(plan.start, None)];
    let (mut fairly_done, mut unfairly_done) = (0, 0);
    while unfairly_done < reached.len() {
        let is_fair = fairly_done < reached.len();
        let done = if is_fair { &mut fairly_done } else { &mut unfairly_done };
        let (cell, first_unfair) = reached[*done];
        *done += 1;
        if cell == plan.finish {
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
fn tangle(plan: &MazeGrid, inside: &Grid<bool>, marked: &[Cell]) -> Option<Fault> {
    if replays(plan, inside, SIDES, marked.len()) {
        return None;
    }
    let useful = on_some_path(inside, plan.start, plan.finish);
    let stray = marked.iter().filter(|&&cell| !useful[cell]);
    if let Some(&tip) = stray.min_by_key(|&&cell| inside.beside(cell).filter(|&next| inside[next]).count()) {
        return Some(Fault::DeadEnd(tip));
    }
    // A walk alternates between the colours of a chessboard.
    let colour = |cell: &Cell| if place(*cell).iter().sum::<isize>() % 2 == 0 { 1 } else { -1 };
    let balance: isize = marked.iter().map(colour).sum();
    if 2 * balance != -(colour(&plan.start) + colour(&plan.finish)) {
        return Some(Fault::Tangle);
    }
    if orders().any(|order| replays(plan, inside, order, marked.len())) {
        return None;
    }
    search_for_walk(plan, inside, marked.len())
}

/// Whether always taking the first step in `order` that stays on the marks passes through them all, as it
/// does when they are a depth-first search's path.
fn replays(plan: &MazeGrid, inside: &Grid<bool>, order: [Step; 4], marks: usize) -> bool {
    let mut left = inside.clone();
    (left[plan.start], left[plan.finish]) = (false, false);
    let mut here = plan.start;
    for _ in 0..marks {
        let mut next = order.into_iter().filter_map(|step| left.step(here, step));
        let Some(next) = next.find(|&next| left[next]) else { return false };
        left[next] = false;
        here = next;
    }
    inside.beside(here).any(|next| next == plan.finish)
}

/// Tries every walk, tightest corner first, dropping one as soon as it cuts off a mark.
fn search_for_walk(plan: &MazeGrid, inside: &Grid<bool>, marks: usize) -> Option<Fault> {
    let mut left = inside.clone();
    let mut spent = 0;
    let mut walk: Vec<(Cell, Vec<Cell>)> = Vec::new();
    let mut entering = Some(plan.start);
    while spent < BUDGET {
        if let Some(cell) = entering {
            left[cell] = false;
            let exits = |cell| left.beside(cell).filter(|&next| left[next]).count();
            if walk.len() == marks && exits(cell) == 1 {
                return None;
            }
            let mut choices: Vec<Cell> =
                left.beside(cell).filter(|&next| left[next] && next != plan.finish).collect();
            choices.sort_by_key(|&next| std::cmp::Reverse(exits(next)));
            if choices.len() > 1 {
                spent += left.cells.len();
                let mut rest = left.clone();
                rest[cell] = true;
                if on_some_path(&rest, cell, plan.finish) != rest {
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
