//! Random mazes of any size that keep a course's promises.
//!
//! Corridors grow from the start, one cell wide, until no more fit. One more cell may be opened to make a
//! loop. A maze with no path is one of these with walls dropped on its paths until none is left.

use crate::puzzle::grid::{Cell, Grid, SIDES, SIDES_AND_CORNERS};
use crate::puzzle::maze::problem::MazeGrid;
use crate::puzzle::maze::solve::{MazeSearch, breadth_first};
use crate::puzzle::{Promises, SeededRng};

/// No search can go deeper than there are open cells. A long path may need a few more.
const MOST_OPEN: usize = 100;

/// The pool has about this many cells in all, so that it is quick to make and to search.
const POOL_CELLS: usize = 16_000;

/// Spare mazes, always the same, from which the built-in cases are topped up.
pub fn pool(promises: &Promises) -> Vec<MazeGrid> {
    let mut pool = if promises.corners { plain_corridors(promises) } else { Vec::new() };
    let mut rng = SeededRng::new("spare mazes");
    let cells: usize = promises.nearest_size([8, 8]).iter().product();
    for number in 0..(POOL_CELLS / cells).clamp(30, 400) {
        pool.push(random(&mut rng, promises, promises.solvable || number % 2 == 0));
    }
    pool
}

/// From corner to corner along two edges, in both ways, and then with the start shut in.
fn plain_corridors(promises: &Promises) -> Vec<MazeGrid> {
    let [height, width] = inner_size([4, 4], promises);
    let finish = [height - 1, width - 1];
    let along_the_top = Grid::from_fn(height, width, |[row, column]| row == 0 || column == finish[1]);
    let down_the_side = Grid::from_fn(height, width, |[row, column]| column == 0 || row == finish[0]);
    let mut shut_in = along_the_top.clone();
    shut_in[[0, 1]] = false;
    let mazes = [along_the_top, down_the_side, shut_in].map(|open| MazeGrid { open, start: [0, 0], finish });
    mazes.iter().filter_map(|maze| bordered(maze.clone(), promises).adapted(promises)).collect()
}

pub fn random(rng: &mut SeededRng, promises: &Promises, has_path: bool) -> MazeGrid {
    let height = rng.between(5, 10);
    let width = if rng.chance(35) { height } else { rng.between(5, 10) };
    let size = inner_size([height, width], promises);
    loop {
        let [start, finish] = match promises.corners {
            true => [[0, 0], size.map(|length| length - 1)],
            false => [random_end(rng, size), random_end(rng, size)],
        };
        if (0..2).all(|axis| start[axis].abs_diff(finish[axis]) < 2) {
            continue;
        }
        let mut maze = MazeGrid { open: corridors(rng, size, start), start, finish };
        maze.open[finish] = true;
        if rng.chance(50) {
            open_a_loop(rng, &mut maze.open);
        }
        let Some(path) = breadth_first(&maze).1 else { continue };
        let most_open =
            if rng.chance(20) { path.len() + rng.below(size[0]) } else { MOST_OPEN.max(path.len() + 30) };
        keep_nearest(&mut maze.open, path, most_open);
        if !has_path {
            block(rng, &mut maze);
        }
        return bordered(maze, promises);
    }
}

fn inner_size(wanted: [usize; 2], promises: &Promises) -> [usize; 2] {
    let walls = 2 * usize::from(promises.border);
    promises.nearest_size(wanted.map(|length| length + walls)).map(|length| length - walls)
}

fn bordered(maze: MazeGrid, promises: &Promises) -> MazeGrid {
    if promises.border { maze.with_border() } else { maze }
}

/// Often on an edge, where mistakes with limits show.
fn random_end(rng: &mut SeededRng, size: [usize; 2]) -> Cell {
    size.map(|length| if rng.chance(40) { rng.below(2) * (length - 1) } else { rng.below(length) })
}

/// Opens each cell that it can reach without making a loop.
fn corridors(rng: &mut SeededRng, [height, width]: [usize; 2], start: Cell) -> Grid<bool> {
    // Growing from the newest cell makes a corridor wind, which in a large maze would make it too long.
    let percent_winding = if height * width <= 2 * MOST_OPEN { 95 } else { 60 };
    let mut open = Grid::filled(height, width, false);
    open[start] = true;
    let mut growing = vec![start];
    while !growing.is_empty() {
        let index = if rng.chance(percent_winding) { growing.len() - 1 } else { rng.below(growing.len()) };
        let mut sides = SIDES;
        rng.shuffle(&mut sides);
        let mut beside = sides.into_iter().filter_map(|side| open.step(growing[index], side));
        match beside.find(|&cell| !open[cell] && open_sides(&open, cell) == 1) {
            Some(cell) => {
                open[cell] = true;
                growing.push(cell);
            }
            None => drop(growing.swap_remove(index)),
        }
    }
    open
}

fn open_sides(open: &Grid<bool>, cell: Cell) -> usize {
    open.beside(cell).filter(|&next| open[next]).count()
}

fn open_a_loop(rng: &mut SeededRng, open: &mut Grid<bool>) {
    let doors: Vec<Cell> = open.places().filter(|&cell| !open[cell] && open_sides(open, cell) == 2).collect();
    if let Some(&door) = doors.get(rng.below(doors.len())) {
        open[door] = true;
    }
}

/// Walls up all but the path and the cells nearest to it, `most` cells in all.
fn keep_nearest(open: &mut Grid<bool>, path: Vec<Cell>, most: usize) {
    let mut kept = open.same_size(false);
    for &cell in &path {
        kept[cell] = true;
    }
    let (mut queue, mut done) = (path, 0);
    while let Some(&cell) = queue.get(done) {
        for next in open.beside(cell) {
            if open[next] && !kept[next] && queue.len() < most {
                kept[next] = true;
                queue.push(next);
            }
        }
        done += 1;
    }
    *open = kept;
}

/// Adds walls until there is no path. Half the time, not even diagonal steps make one.
fn block(rng: &mut SeededRng, maze: &mut MazeGrid) {
    let steps: &[_] = if rng.chance(50) { &SIDES } else { &SIDES_AND_CORNERS };
    while let Some(path) = MazeSearch::new(maze, steps, MazeGrid::step).finish() {
        maze.open[path[rng.between(1, path.len() - 2)]] = false;
    }
}
