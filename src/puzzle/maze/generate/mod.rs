//! Making cases, random and smaller, and measuring what a case asks of a plain solution.

mod promised;

use std::collections::HashSet;

use super::check::marks;
use super::problem::{MazeGrid, Symbols};
use super::solve::{MazeSearch, SearchEvent, breadth_first, fewest_steps};
use crate::puzzle::grid::{Cell, Grid, SIDES, orders};
use crate::puzzle::{Cost, Promises, SeededRng};

/// Entering a cell costs four calls, and Octave makes some tens of thousands of calls a second.
const MOST_ENTRIES: usize = 10_000;

/// Between them they catch every mutant, where nothing is promised.
const SPARE: [&str; 8] = [
    include_str!("../../../../fixtures/maze/round-the-edge.in"),
    include_str!("../../../../fixtures/maze/only-by-a-corner.in"),
    include_str!("../../../../fixtures/maze/only-over-the-edge.in"),
    include_str!("../../../../fixtures/maze/only-over-the-top.in"),
    include_str!("../../../../fixtures/maze/dead-ends.in"),
    include_str!("../../../../fixtures/maze/wide.in"),
    include_str!("../../../../fixtures/maze/tall.in"),
    include_str!("../../../../fixtures/maze/xmaze.in"),
];

/// Mazes to offer or add where the cases let a mistake through.
pub fn pool(promises: &Promises) -> Vec<MazeGrid> {
    if *promises == Promises::NONE {
        return SPARE.map(|input| MazeGrid::read(input, Symbols::default())).into();
    }
    promised::pool(promises)
}

/// Three mazes. With no promise: a square one with a border, a wide one with none, and a tall one with none.
pub fn generate(rng: &mut SeededRng, promises: &Promises) -> Vec<MazeGrid> {
    if *promises != Promises::NONE {
        // Where a yes is all there is to give, hidden cases that all had a path could be guessed.
        let mut have_paths = [true; 3];
        if promises.only_existence {
            have_paths = [true, false, rng.chance(50)];
            rng.shuffle(&mut have_paths);
        }
        return have_paths.map(|has_path| promised::random(rng, promises, has_path)).into();
    }
    let wide = [rng.between(4, 5), rng.between(7, 8)];
    let tall = [rng.between(7, 8), rng.between(4, 5)];
    [([5, 5], 1), (wide, 0), (tall, 0)]
        .into_iter()
        .map(|(rooms, border)| random(rng, rooms, border))
        .collect()
}

/// Corridors one cell wide with one loop, so that even a search that unmarks cells is quick.
fn random(rng: &mut SeededRng, rooms: [usize; 2], border: usize) -> MazeGrid {
    loop {
        let mut open = corridors(rng, rooms, border);
        let is_door = |[row, column]: Cell| (row + column) % 2 == 1;
        let inside = |cell| border == 0 || !open.on_border(cell);
        let shut: Vec<Cell> =
            open.places().filter(|&cell| is_door(cell) && inside(cell) && !open[cell]).collect();
        open[shut[rng.below(shut.len())]] = true;
        let mut room = || rooms.map(|count| border + 2 * rng.below(count));
        let maze = MazeGrid { open, start: room(), finish: room() };
        let on_a_path = marks::on_some_path(&maze.open, maze.start, maze.finish);
        if fewest_steps(&maze).is_some_and(|steps| steps >= 14) && on_a_path != maze.open {
            return maze;
        }
    }
}

/// Joins rooms, which lie two cells apart, into a tree.
fn corridors(rng: &mut SeededRng, rooms: [usize; 2], border: usize) -> Grid<bool> {
    let [height, width] = rooms.map(|count| 2 * count - 1 + 2 * border);
    let mut open = Grid::filled(height, width, false);
    let mut growing = vec![rooms.map(|count| border + 2 * rng.below(count))];
    open[growing[0]] = true;
    while !growing.is_empty() {
        // Mostly from the newest room, for long corridors; sometimes from any, for branches.
        let at = if rng.chance(75) { growing.len() - 1 } else { rng.below(growing.len()) };
        let mut sides = SIDES;
        rng.shuffle(&mut sides);
        let unjoined = sides.into_iter().find_map(|side| {
            let door = open.step(growing[at], side)?;
            open.step(door, side).filter(|&room| !open[room]).map(|room| (door, room))
        });
        if let Some((door, room)) = unjoined {
            (open[door], open[room]) = (true, true);
            growing.push(room);
        } else {
            growing.remove(at);
        }
    }
    open
}

/// A few tiny mazes, then the maze less some rows or columns, then with one more wall.
pub fn smaller(maze: &MazeGrid, promises: &Promises) -> Vec<MazeGrid> {
    const TINY: [&str; 6] =
        ["S.F\n###", "F.S\n###", "S#\n.#\nF#", "F#\n.#\nS#", "#.#\nS.F\n#.#", "#S#\n...\n#F#"];
    let symbols = Symbols::default();
    let mut smaller: Vec<MazeGrid> = TINY.iter().map(|tiny| MazeGrid::read(tiny, symbols)).collect();
    smaller.retain(|tiny| tiny.open.cells.len() < maze.open.cells.len());
    let cells = maze.draw(symbols, |_| None).chars().filter(|&c| c != '\n').collect();
    let drawn = Grid { height: maze.open.height, width: maze.open.width, cells };
    let cuts = if promises.square && !promises.exact_size { drawn.square_cuts() } else { drawn.cuts() };
    let cuts = cuts.into_iter().filter(|cut| cut.cells.contains(&'S') && cut.cells.contains(&'F'));
    smaller.extend(cuts.map(|cut| MazeGrid::read(&cut.draw("", |cell| cut[cell]), symbols)));
    if maze.open.cells.len() <= 64 || promises.exact_size {
        smaller.extend(maze.open.places().filter(|&cell| maze.open[cell] && !maze.is_end(cell)).map(
            |cell| {
                let mut walled = maze.clone();
                walled.open[cell] = false;
                walled
            },
        ));
    }
    // A border or padding can make a cut as large as it was.
    let bulk =
        |maze: &MazeGrid| (maze.open.cells.len(), maze.open.cells.iter().filter(|&&open| open).count());
    let mut smaller: Vec<MazeGrid> =
        smaller.iter().filter_map(|candidate| candidate.adapted(promises)).collect();
    let mut seen = HashSet::new();
    smaller.retain(|candidate| {
        bulk(candidate) < bulk(maze) && !candidate.ends_touch() && seen.insert(candidate.clone())
    });
    smaller
}

pub fn cost(maze: &MazeGrid, shortest: bool) -> Cost {
    let deepest = orders().map(|order| {
        let mut search = MazeSearch::new(maze, &order, MazeGrid::step);
        std::iter::from_fn(|| search.next().map(|_| search.depth())).max().unwrap_or(0)
    });
    // To be sure of the shortest path, such a search must try them all.
    let too_open = orders().any(|order| entries_when_unmarking(maze, order, shortest) > MOST_ENTRIES);
    let advice = format!(
        "a search that unmarks cells as it backs out enters over {MOST_ENTRIES} cells; add walls to its open \
         areas"
    );
    Cost {
        // The last call looks at a wall, and returns.
        depth: deepest.max().unwrap_or(0) + 1,
        too_slow: too_open.then_some(advice),
        several_answers: has_several_answers(maze, shortest),
    }
}

/// How many times a search that unmarks cells enters one. Stops counting past `MOST_ENTRIES`.
pub fn entries_when_unmarking(maze: &MazeGrid, order: [[isize; 2]; 4], every_path: bool) -> usize {
    // With the finish out of reach, the search goes on until it has tried every path.
    let mut endless = maze.clone();
    if every_path {
        endless.open[maze.finish] = false;
    }
    let mut search = MazeSearch::new(&endless, &order, MazeGrid::step);
    let mut entries = 1;
    while entries <= MOST_ENTRIES {
        match search.next() {
            Some(SearchEvent::Enter(_)) => entries += 1,
            Some(SearchEvent::GiveUp(cell)) => search.visited[cell] = false,
            None => break,
        }
    }
    entries
}

fn has_several_answers(maze: &MazeGrid, shortest: bool) -> bool {
    let Some(path) = breadth_first(maze).1 else { return false };
    if !shortest {
        let usable = marks::on_some_path(&maze.open, maze.start, maze.finish);
        return usable.cells.iter().filter(|&&usable| usable).count() > path.len();
    }
    // The search takes the first of the shortest paths in its order; mirrored, which reverses the order, the
    // last.
    let turn = |[row, column]: Cell| [maze.open.height - 1 - row, maze.open.width - 1 - column];
    let mirror = |[row, column]: Cell| [column, row];
    let flip = |cell| mirror(turn(cell));
    let open = Grid::from_fn(maze.open.width, maze.open.height, |cell| maze.open[turn(mirror(cell))]);
    let flipped = MazeGrid { open, start: flip(maze.start), finish: flip(maze.finish) };
    breadth_first(&flipped).1 != Some(path.into_iter().map(flip).collect())
}
