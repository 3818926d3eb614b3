//! Making cases, random and smaller, and measuring what a case asks of a plain solution.

use std::collections::HashSet;

use super::solve::{Event, Search, breadth_first};
use super::{MazeGrid, Symbols, marks};
use crate::puzzle::grid::{Cell, Grid, SIDES, orders};
use crate::puzzle::{Cost, SeededRng};

/// Entering a cell costs four calls, and Octave makes some tens of thousands of calls a second.
const MOST_ENTRIES: usize = 10_000;

/// A square maze with a border, a wide one with none, and a tall one with none.
pub fn generate(rng: &mut SeededRng) -> Vec<MazeGrid> {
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
        let plan = MazeGrid { open, start: room(), finish: room() };
        let on_a_path = marks::on_some_path(&plan.open, plan.start, plan.finish);
        if plan.fewest_steps().is_some_and(|steps| steps >= 14) && on_a_path != plan.open {
            return plan;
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
pub fn smaller(plan: &MazeGrid) -> Vec<MazeGrid> {
    const TINY: [&str; 6] =
        ["S.F\n###", "F.S\n###", "S#\n.#\nF#", "F#\n.#\nS#", "#.#\nS.F\n#.#", "#S#\n...\n#F#"];
    let symbols = Symbols::default();
    let mut smaller: Vec<MazeGrid> = TINY.iter().map(|tiny| MazeGrid::read(tiny, symbols)).collect();
    smaller.retain(|tiny| tiny.open.cells.len() < plan.open.cells.len());
    let cells = plan.draw(symbols, |_| None).chars().filter(|&c| c != '\n').collect();
    let drawn = Grid { height: plan.open.height, width: plan.open.width, cells };
    let cuts = drawn.cuts().into_iter().filter(|cut| cut.cells.contains(&'S') && cut.cells.contains(&'F'));
    smaller.extend(cuts.map(|cut| MazeGrid::read(&cut.draw("", |cell| cut[cell]), symbols)));
    if plan.open.cells.len() <= 64 {
        smaller.extend(plan.open.places().filter(|&cell| plan.open[cell] && !plan.is_end(cell)).map(
            |cell| {
                let mut walled = plan.clone();
                walled.open[cell] = false;
                walled
            },
        ));
    }
    let mut seen = HashSet::new();
    smaller.retain(|candidate| !candidate.ends_touch() && seen.insert(candidate.clone()));
    smaller
}

pub fn cost(plan: &MazeGrid, shortest: bool) -> Cost {
    let deepest = orders().map(|order| {
        let mut search = Search::new(plan, &order, MazeGrid::step);
        std::iter::from_fn(|| search.next().map(|_| search.depth())).max().unwrap_or(0)
    });
    // To be sure of the shortest path, such a search must try them all.
    let too_open = orders().any(|order| entries_when_unmarking(plan, order, shortest) > MOST_ENTRIES);
    let advice = format!(
        "a search that unmarks cells as it backs out enters over {MOST_ENTRIES} cells; add walls to its open areas"
    );
    Cost {
        // The last call looks at a wall, and returns.
        depth: deepest.max().unwrap_or(0) + 1,
        too_slow: too_open.then_some(advice),
        several_answers: has_several_answers(plan, shortest),
    }
}

/// How many times a search that unmarks cells enters one. Stops counting past `MOST_ENTRIES`.
pub fn entries_when_unmarking(plan: &MazeGrid, order: [[isize; 2]; 4], every_path: bool) -> usize {
    // With the finish out of reach, the search goes on until it has tried every path.
    let mut endless = plan.clone();
    if every_path {
        endless.open[plan.finish] = false;
    }
    let mut search = Search::new(&endless, &order, MazeGrid::step);
    let mut entries = 1;
    while entries <= MOST_ENTRIES {
        match search.next() {
            Some(Event::Enter(_)) => entries += 1,
            Some(Event::GiveUp(cell)) => search.visited[cell] = false,
            None => break,
        }
    }
    entries
}

fn has_several_answers(plan: &MazeGrid, shortest: bool) -> bool {
    let Some(path) = breadth_first(plan).1 else { return false };
    if !shortest {
        let usable = marks::on_some_path(&plan.open, plan.start, plan.finish);
        return usable.cells.iter().filter(|&&usable| usable).count() > path.len();
    }
    // The search takes the first of the shortest paths in its order; mirrored, which reverses the order, the last.
    let turn = |[row, column]: Cell| [plan.open.height - 1 - row, plan.open.width - 1 - column];
    let mirror = |[row, column]: Cell| [column, row];
    let flip = |cell| mirror(turn(cell));
    let open = Grid::from_fn(plan.open.width, plan.open.height, |cell| plan.open[turn(mirror(cell))]);
    let flipped = MazeGrid { open, start: flip(plan.start), finish: flip(plan.finish) };
    breadth_first(&flipped).1 != Some(path.into_iter().map(flip).collect())
}
