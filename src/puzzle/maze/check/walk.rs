//! Checking a path that is given step by step.

use super::{Fault, Route};
use crate::puzzle::grid::{Cell, Position};
use crate::puzzle::maze::problem::MazeGrid;

pub fn position(cell: Cell) -> Position {
    cell.map(|index| index as isize)
}

/// Whether two positions share a side.
pub fn adjacent(one: Position, other: Position) -> bool {
    one[0].abs_diff(other[0]).saturating_add(one[1].abs_diff(other[1])) == 1
}

/// Whether two positions are the same, or share a side or a corner.
pub fn near(one: Position, other: Position) -> bool {
    one[0].abs_diff(other[0]).max(one[1].abs_diff(other[1])) <= 1
}

/// Follows `steps`, each a position and its line of output, from the start, which is not among them.
pub fn check(maze: &MazeGrid, steps: &[(Position, usize)]) -> Route {
    let size = position([maze.open.height, maze.open.width]);
    let wrapped = |position: Position| [0, 1].map(|axis| position[axis].rem_euclid(size[axis]) as usize);
    let complete =
        steps.last().is_some_and(|&(last, _)| near(position(wrapped(last)), position(maze.finish)));
    let mut route = Route { cells: vec![maze.start], ordered: true, fault: None, complete, line: 0 };
    let mut entered = maze.open.same_size(false);
    entered[maze.start] = true;
    let mut here = maze.start;
    for &(to, line) in steps {
        route.line = line;
        let beside = adjacent(position(here), to);
        route.fault = match maze.open.step([0, 0], to) {
            _ if here == maze.finish => Some(Fault::PastFinish),
            None if beside && steps.len() > 2 && steps.iter().all(|&(to, _)| maze.open[wrapped(to)]) => {
                Some(Fault::Wraps(here, wrapped(to)))
            }
            None if beside || here != maze.start => Some(Fault::OffEdge(here)),
            None => Some(Fault::WrongStart),
            Some(next) if entered[next] => Some(Fault::Revisit(next)),
            Some(next) if beside => (!maze.open[next]).then_some(Fault::Wall(next)),
            Some(next) => Some(leap(maze, &route.cells, next)),
        };
        if route.fault.is_some() {
            return route;
        }
        here = wrapped(to);
        entered[here] = true;
        route.cells.push(here);
    }
    route.fault = (here != maze.finish).then_some(Fault::Stops(here));
    route
}

/// The same for a list of cells that may or may not have the start and the finish in it. `None` if it is
/// empty.
pub fn check_with_any_ends(maze: &MazeGrid, mut steps: Vec<(Position, usize)>) -> Option<Route> {
    let [start, finish] = [maze.start, maze.finish].map(position);
    let &(last, line) = steps.last()?;
    if near(last, finish) && steps.iter().all(|&(step, _)| step != finish) {
        steps.push((finish, line));
    }
    Some(check(maze, &steps[usize::from(steps[0].0 == start)..]))
}

/// What is wrong with going from the end of `path` to a cell that is not beside it.
fn leap(maze: &MazeGrid, path: &[Cell], to: Cell) -> Fault {
    let from = path[path.len() - 1];
    let skips_one =
        maze.open.beside(from).any(|cell| maze.open[cell] && adjacent(position(cell), position(to)));
    if near(position(from), position(to)) {
        Fault::Diagonal(from, to)
    } else if over_the_edge(maze, from).any(|cell| cell == to) && !skips_one {
        Fault::Wraps(from, to)
    } else if path.iter().any(|&earlier| adjacent(position(earlier), position(to))) {
        Fault::DeadEnd(from)
    } else if path.len() == 1 && !skips_one {
        Fault::WrongStart
    } else {
        Fault::Jump(from, to)
    }
}

/// The cells on the opposite edge that an index which wraps, or one flat array, reaches from this one.
pub fn over_the_edge(maze: &MazeGrid, [row, column]: Cell) -> impl Iterator<Item = Cell> {
    let [bottom, right] = [maze.open.height - 1, maze.open.width - 1];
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
