//! Making cases: random ones, spare ones, and smaller ones from one that failed.

use std::collections::HashSet;

use super::problem::{self, BlobGrid, Connectivity};
use super::{flaws, solve};
use crate::puzzle::grid::Grid;
use crate::puzzle::{Promises, SeededRng};

/// No fill of a random grid recurses deeper than this.
const DEEPEST: usize = 200;

/// The pool has about this many cells in all, so that it is quick to make and to search.
const POOL_CELLS: usize = 6_000;

/// Between them they catch every mutant, where nothing is promised.
const SPARE: [&str; 8] = [
    include_str!("../../../fixtures/blobs/corner-touch.in"),
    include_str!("../../../fixtures/blobs/opposite-edges.in"),
    include_str!("../../../fixtures/blobs/row-ends.in"),
    include_str!("../../../fixtures/blobs/checkerboard.in"),
    include_str!("../../../fixtures/blobs/u-shapes.in"),
    include_str!("../../../fixtures/blobs/slopes.in"),
    include_str!("../../../fixtures/blobs/wide.in"),
    include_str!("../../../fixtures/blobs/tall.in"),
];

/// A square, a wide and a tall grid, as far as the promises allow.
pub fn generate(rng: &mut SeededRng, connectivity: Connectivity, promises: &Promises) -> Vec<BlobGrid> {
    // A very small grid has too few counts to choose from.
    const MOST_TRIES: usize = 200;
    let side = rng.between(8, 11);
    let sizes =
        [[side, side], [rng.between(6, 9), rng.between(13, 18)], [rng.between(13, 18), rng.between(6, 9)]];
    let percent_filled = if connectivity == Connectivity::Eight { 30 } else { 48 };
    // Different counts, so that no constant answer earns much.
    let mut counts = vec![0, 1, 2];
    let mut grids = Vec::new();
    for size in sizes.map(|size| promises.nearest_size(size)) {
        for tries in 1.. {
            let grid = random(rng, size, percent_filled, connectivity);
            let count = solve::count(&grid, connectivity);
            if !counts.contains(&count) || tries == MOST_TRIES {
                counts.push(count);
                grids.push(grid);
                break;
            }
        }
    }
    grids
}

/// It is made emptier until no blob is too large for a plain fill.
fn random(
    rng: &mut SeededRng,
    size: [usize; 2],
    mut percent_filled: usize,
    connectivity: Connectivity,
) -> BlobGrid {
    loop {
        let grid = Grid::from_fn(size[0], size[1], |_| rng.chance(percent_filled));
        if depth(&grid, connectivity) < DEEPEST {
            return grid;
        }
        percent_filled -= percent_filled / 10;
    }
}

/// A fill may snake through a whole blob, and then looks at one cell more.
pub fn depth(grid: &BlobGrid, connectivity: Connectivity) -> usize {
    let largest = solve::find_blobs(grid, connectivity.steps()).sizes.into_iter().max();
    largest.map_or(0, |cells| cells + 1)
}

/// Grids to offer or add where the cases let a mistake through. They are always the same.
pub fn pool(connectivity: Connectivity, promises: &Promises) -> Vec<BlobGrid> {
    let mut pool: Vec<BlobGrid> =
        SPARE.iter().filter_map(|input| problem::adapted(&problem::read(input), promises)).collect();
    if *promises == Promises::NONE {
        return pool;
    }
    let mut rng = SeededRng::new("spare grids");
    let cells: usize = promises.nearest_size([8, 8]).iter().product();
    for _ in 0..(POOL_CELLS / cells).clamp(12, 300) {
        let size = promises.nearest_size([rng.between(3, 10), rng.between(3, 10)]);
        let percent_filled = rng.between(20, 60);
        pool.push(random(&mut rng, size, percent_filled, connectivity));
    }
    pool
}

/// The grids that make `grids` a full set, in which no count is the answer to more than a fifth of the cases.
pub fn top_up(grids: &[BlobGrid], connectivity: Connectivity, promises: &Promises) -> Vec<BlobGrid> {
    const MOST_CASES: usize = 30;
    let pool = pool(connectivity, promises);
    let mut extra = flaws::mutants(connectivity, *promises).top_up(grids, &pool, |_| true);
    let count = |grid: &BlobGrid| solve::count(grid, connectivity);
    let mut counts: Vec<i64> = grids.iter().chain(&extra).map(count).collect();
    while counts.len() < MOST_CASES {
        let uses = |count: i64| counts.iter().filter(|&&other| other == count).count();
        let most = counts.iter().map(|&count| uses(count)).max().unwrap_or(0);
        let unused = pool.iter().filter(|grid| !grids.contains(grid) && !extra.contains(grid));
        match unused.min_by_key(|grid| uses(count(grid))) {
            Some(rarest) if most * 5 > counts.len() && uses(count(rarest)) < most => {
                counts.push(count(rarest));
                extra.push(rarest.clone());
            }
            _ => break,
        }
    }
    extra
}

/// A few tiny shapes, then the grid less some rows or columns, then less one filled cell.
pub fn smaller(grid: &BlobGrid, promises: &Promises) -> Vec<BlobGrid> {
    let mut smaller = least_shapes(grid);
    smaller.extend(if promises.square && !promises.exact_size { grid.square_cuts() } else { grid.cuts() });
    if grid.cells.len() <= 100 {
        for cell in grid.places().filter(|&cell| grid[cell]) {
            let mut emptier = grid.clone();
            emptier[cell] = false;
            smaller.push(emptier);
        }
    }
    // Padding can make a cut as large as it was.
    let bulk = |grid: &BlobGrid| (grid.cells.len(), grid.cells.iter().filter(|&&filled| filled).count());
    let mut smaller: Vec<BlobGrid> =
        smaller.iter().filter_map(|cut| problem::adapted(cut, promises)).collect();
    let mut seen = HashSet::new();
    smaller.retain(|candidate| bulk(candidate) < bulk(grid) && seen.insert(candidate.clone()));
    smaller
}

/// The least shapes that trip a fill which misses a direction or joins the wrong cells. Cutting alone
/// cannot reach them from a spiral, and takes many runs from anywhere.
fn least_shapes(grid: &BlobGrid) -> Vec<BlobGrid> {
    const SHAPES: [&str; 8] =
        ["11", "1\n1", "01\n11", "10\n01", "01\n10", "101\n111", "11\n01\n11", "101\n010"];
    let fits = |shape: &BlobGrid| {
        shape.height <= grid.height && shape.width <= grid.width && shape.cells.len() < grid.cells.len()
    };
    SHAPES.into_iter().map(problem::read).filter(fits).collect()
}
