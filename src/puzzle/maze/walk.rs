//! What a program offers as a path, what can be wrong with it, and the check of one given step by step.

use super::MazeGrid;
use crate::puzzle::grid::Cell;

/// A row and a column that may lie outside the maze.
pub type Place = [isize; 2];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Wall(Cell),
    /// From this cell.
    OffEdge(Cell),
    Wraps(Cell, Cell),
    Diagonal(Cell, Cell),
    Jump(Cell, Cell),
    /// The path reaches this cell, and no further.
    Stops(Cell),
    WrongStart,
    Revisit(Cell),
    PastFinish,
    /// This cell is given as part of the path, but leads nowhere.
    DeadEnd(Cell),
    /// The marks join the start to the finish, but no one walk passes through them all.
    Tangle,
    TooLong {
        steps: usize,
        fewest: usize,
    },
    /// The search for a walk through the marks ran out of budget.
    Unsettled,
}

/// A path as a program gave it.
#[derive(Debug, Clone)]
pub struct Route {
    /// In order and up to the fault if `ordered`; otherwise the marked cells.
    pub cells: Vec<Cell>,
    pub ordered: bool,
    pub fault: Option<Fault>,
    /// Whether it gets from the start to the finish, by fair means or not.
    pub complete: bool,
    /// Its line of output, or that of its faulty step.
    pub line: usize,
}

pub fn place(cell: Cell) -> Place {
    cell.map(|index| index as isize)
}

/// Whether two places share a side.
pub fn adjacent(one: Place, other: Place) -> bool {
    one[0].abs_diff(other[0]).saturating_add(one[1].abs_diff(other[1])) == 1
}

/// Whether two places are the same, or share a side or a corner.
pub fn near(one: Place, other: Place) -> bool {
    one[0].abs_diff(other[0]).max(one[1].abs_diff(other[1])) <= 1
}

/// Follows `steps`, each a place and its line of output, from the start, which is not among them.
pub fn check(plan: &MazeGrid, steps: &[(Place, usize)]) -> Route {
    let size = place([plan.open.height, plan.open.width]);
    let wrapped = |place: Place| [0, 1].map(|axis| place[axis].rem_euclid(size[axis]) as usize);
    let complete = steps.last().is_some_and(|&(last, _)| near(place(wrapped(last)), place(plan.finish)));
    let mut route = Route { cells: vec![plan.start], ordered: true, fault: None, complete, line: 0 };
    let mut entered = plan.open.same_size(false);
    entered[plan.start] = true;
    let mut here = plan.start;
    for &(to, line) in steps {
        route.line = line;
        let beside = adjacent(place(here), to);
        route.fault = match plan.open.step([0, 0], to) {
            _ if here == plan.finish => Some(Fault::PastFinish),
            None if beside && steps.len() > 2 && steps.iter().all(|&(to, _)| plan.open[wrapped(to)]) => {
                Some(Fault::Wraps(here, wrapped(to)))
            }
            None if beside || here != plan.start => Some(Fault::OffEdge(here)),
            None => Some(Fault::WrongStart),
            Some(next) if entered[next] => Some(Fault::Revisit(next)),
            Some(next) if beside => (!plan.open[next]).then_some(Fault::Wall(next)),
            Some(next) => Some(leap(plan, &route.cells, next)),
        };
        if route.fault.is_some() {
            return route;
        }
        here = wrapped(to);
        entered[here] = true;
        route.cells.push(here);
    }
    route.fault = (here != plan.finish).then_some(Fault::Stops(here));
    route
}

/// What is wrong with going from the end of `path` to a cell that is not beside it.
fn leap(plan: &MazeGrid, path: &[Cell], to: Cell) -> Fault {
    let from = path[path.len() - 1];
    let skips_one = plan.open.beside(from).any(|cell| plan.open[cell] && adjacent(place(cell), place(to)));
    if near(place(from), place(to)) {
        Fault::Diagonal(from, to)
    } else if over_the_edge(plan, from).any(|cell| cell == to) && !skips_one {
        Fault::Wraps(from, to)
    } else if path.iter().any(|&earlier| adjacent(place(earlier), place(to))) {
        Fault::DeadEnd(from)
    } else if path.len() == 1 && !skips_one {
        Fault::WrongStart
    } else {
        Fault::Jump(from, to)
    }
}

/// The cells on the opposite edge that an index which wraps, or one flat array, reaches from this one.
pub fn over_the_edge(plan: &MazeGrid, [row, column]: Cell) -> impl Iterator<Item = Cell> {
    let [bottom, right] = [plan.open.height - 1, plan.open.width - 1];
    let across = [
        (row == 0).then_some([bottom, column]),
        (row == bottom).then_some([0, column]),
        (column == 0).then_some([row, right]),
        (column == right).then_some([row, 0]),
        (column == 0 && row > 0).then(|| [row - 1, right]),
        (column == right && row < bottom).then_some([row + 1, 0]),
    ];
    across.into_iter().flatten()
}
