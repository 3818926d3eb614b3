//! findPath with each of the usual mistakes built in.

use super::check::marks;
use super::problem::MazeGrid;
use super::solve::{MazeSearch, Rule, fewest_steps};
use crate::puzzle::Promises;
use crate::puzzle::coverage::Mutants;
use crate::puzzle::grid::{Cell, SIDES, SIDES_AND_CORNERS, Step, orders};
use crate::puzzle::mistake::MistakeKind;

/// Searches that leave out the first row and column, the last, or both: a limit that is off by one.
pub const SHY_OF_EDGES: [Rule; 3] = [
    |maze, cell, step| maze.step(cell, step).filter(|next| !next.contains(&0) && !cell.contains(&0)),
    |maze, cell, step| {
        let inside = |[row, column]: Cell| row + 1 < maze.open.height && column + 1 < maze.open.width;
        maze.step(cell, step).filter(|&next| inside(next) && inside(cell))
    },
    |maze, cell, step| {
        maze.step(cell, step).filter(|&next| !maze.open.on_border(next) && !maze.open.on_border(cell))
    },
];

/// Searches in which index -1 is the last row, or the last column.
pub const WRAPPING: [Rule; 2] = [
    |maze, cell, step| {
        maze.step([if cell[0] == 0 && step[0] < 0 { maze.open.height } else { cell[0] }, cell[1]], step)
    },
    |maze, cell, step| {
        maze.step([cell[0], if cell[1] == 0 && step[1] < 0 { maze.open.width } else { cell[1] }], step)
    },
];

/// Searches in which index -1 is the last of either, and in which each edge joins the opposite one.
pub const WRAPPING_BOTH_WAYS: [Rule; 2] = [
    |maze, cell, step| WRAPPING[usize::from(step[0] == 0)](maze, cell, step),
    |maze, cell, step| {
        let size = maze.open.size();
        let next = [0, 1].map(|axis| (cell[axis] + size[axis]).wrapping_add_signed(step[axis]) % size[axis]);
        maze.open[next].then_some(next)
    },
];

/// Searches that use the height, or the width, for both limits.
const SQUARE: [Rule; 2] = [
    |maze, cell, step| maze.step(cell, step).filter(|next| next[1] < maze.open.height),
    |maze, cell, step| maze.step(cell, step).filter(|next| next[0] < maze.open.width),
];

pub fn finds(maze: &MazeGrid, steps: &[Step], rule: Rule) -> bool {
    MazeSearch::new(maze, steps, rule).finish().is_some()
}

/// Whether a search that stakes all on the first step that it can take reaches the finish.
pub fn finds_without_backing_out(maze: &MazeGrid, order: [Step; 4]) -> bool {
    let mut search = MazeSearch::new(maze, &order, MazeGrid::step);
    search
        .finish()
        .is_some_and(|path| path.len() == search.visited.cells.iter().filter(|&&seen| seen).count())
}

/// Whether a search that marks no cell comes to an end, which it does only if it never has to turn back.
pub fn ends_without_marking(maze: &MazeGrid, order: [Step; 4]) -> bool {
    let mut here = maze.start;
    for _ in 0..maze.open.cells.len() {
        match order.iter().find_map(|&step| maze.step(here, step)) {
            Some(next) if next != maze.finish => here = next,
            _ => return true,
        }
    }
    false
}

/// Whether this search gives a wrong answer.
fn fails(maze: &MazeGrid, steps: &[Step], rule: Rule, only_existence: bool) -> bool {
    match MazeSearch::new(maze, steps, rule).finish() {
        Some(_) if only_existence => !maze.has_path(),
        Some(path) => marks::check(maze, path[1..path.len() - 1].to_vec(), 0).fault.is_some(),
        None => maze.has_path(),
    }
}

/// The cells, in reading order, that a search leaves marked if it never removes a mark.
pub fn marks_never_removed(maze: &MazeGrid, order: [Step; 4]) -> Option<Vec<Cell>> {
    let mut search = MazeSearch::new(maze, &order, MazeGrid::step);
    search.finish()?;
    Some(maze.open.places().filter(|&cell| search.visited[cell] && !maze.is_end(cell)).collect())
}

/// The cells, in reading order, that a search leaves marked if it never marks the start.
pub fn marks_with_start_unmarked(maze: &MazeGrid, order: [Step; 4]) -> Option<Vec<Cell>> {
    let mut marked = MazeSearch::new(maze, &order, MazeGrid::step).never_marking_start().finish()?;
    marked.retain(|&cell| !maze.is_end(cell));
    marked.sort_unstable();
    Some(marked)
}

fn are_faulty(maze: &MazeGrid, marked: Option<Vec<Cell>>) -> bool {
    marked.is_some_and(|marked| marks::check(maze, marked, 0).fault.is_some())
}

/// Whether a search tries this step over the edge before it is done.
fn looks_over_the_edge(maze: &MazeGrid, order: [Step; 4], side: Step) -> bool {
    let mut search = MazeSearch::new(maze, &order, MazeGrid::step);
    let path = search.finish().unwrap_or_default();
    let mut looked = search.visited;
    looked[maze.finish] = false;
    for pair in path.windows(2) {
        let mut tried = order.iter().take_while(|&&step| maze.step(pair[0], step) != Some(pair[1]));
        looked[pair[0]] = tried.any(|&step| step == side);
    }
    maze.open.places().any(|cell| looked[cell] && maze.open.step(cell, side).is_none())
}

pub fn mutants(promises: Promises) -> Mutants<MazeGrid> {
    let search = |steps: &[Step], rule: Rule| {
        let steps = steps.to_vec();
        move |maze: &MazeGrid| fails(maze, &steps, rule, promises.only_existence)
    };
    let mut mutants = Mutants::new(promises);
    mutants.add(MistakeKind::ResultDropped, |maze| fewest_steps(maze).is_some_and(|steps| steps > 1));
    mutants.add(MistakeKind::Gap, |maze| fewest_steps(maze).is_some_and(|steps| steps > 2));
    for side in SIDES {
        let others: Vec<Step> = SIDES.into_iter().filter(|&step| step != side).collect();
        mutants.add(MistakeKind::MissingDirection, search(&others, MazeGrid::step));
    }
    for order in orders() {
        let with_corners = [&order[..], &SIDES_AND_CORNERS[4..]].concat();
        mutants.add(MistakeKind::ThroughWall, search(&order, |maze, cell, step| maze.open.step(cell, step)));
        mutants.add(MistakeKind::Diagonal, search(&with_corners, MazeGrid::step));
        mutants
            .add(MistakeKind::DeadEndsMarked, move |maze| are_faulty(maze, marks_never_removed(maze, order)));
        mutants.add(MistakeKind::NoVisitedMark, move |maze| {
            !finds_without_backing_out(maze, order)
                && maze.open.beside(maze.start).any(|cell| maze.open[cell])
        });
        if !promises.only_existence {
            mutants.add(MistakeKind::NoVisitedMark, move |maze| {
                are_faulty(maze, marks_with_start_unmarked(maze, order))
            });
        }
        for rule in WRAPPING {
            mutants.add(MistakeKind::WrapsEdge, search(&order, rule));
        }
        for rule in SQUARE {
            mutants.add(MistakeKind::AssumesSquare, search(&order, rule));
        }
        for side in SIDES {
            mutants.add(MistakeKind::OffEdge, move |maze| looks_over_the_edge(maze, order, side));
        }
    }
    if promises != Promises::NONE {
        // The built-in mazes were drawn to catch these too. Padded or random ones may not.
        for rule in SHY_OF_EDGES {
            mutants.add(MistakeKind::OffEdge, search(&SIDES, rule));
        }
        for order in orders() {
            mutants.add(MistakeKind::ResultDropped, move |maze| {
                !finds_without_backing_out(maze, order) && maze.has_path()
            });
        }
    }
    mutants
}
