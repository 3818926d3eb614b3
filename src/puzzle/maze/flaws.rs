//! findPath with each of the usual mistakes built in.

use super::solve::{Rule, Search};
use super::{MazeGrid, Symbols, marks};
use crate::puzzle::grid::{Cell, SIDES, SIDES_AND_CORNERS, Step, orders};
use crate::puzzle::suggestions::Suggestions;

/// Searches that leave out the first row and column, the last, or both: a limit that is off by one.
pub const SHY_OF_EDGES: [Rule; 3] = [
    |plan, cell, step| plan.step(cell, step).filter(|next| !next.contains(&0) && !cell.contains(&0)),
    |plan, cell, step| {
        let inside = |[row, column]: Cell| row + 1 < plan.open.height && column + 1 < plan.open.width;
        plan.step(cell, step).filter(|&next| inside(next) && inside(cell))
    },
    |plan, cell, step| {
        plan.step(cell, step).filter(|&next| !plan.open.on_border(next) && !plan.open.on_border(cell))
    },
];

/// Searches in which index -1 is the last row, or the last column.
const WRAPPING: [Rule; 2] = [
    |plan, cell, step| {
        plan.step([if cell[0] == 0 && step[0] < 0 { plan.open.height } else { cell[0] }, cell[1]], step)
    },
    |plan, cell, step| {
        plan.step([cell[0], if cell[1] == 0 && step[1] < 0 { plan.open.width } else { cell[1] }], step)
    },
];

/// Searches that use the height, or the width, for both limits.
const SQUARE: [Rule; 2] = [
    |plan, cell, step| plan.step(cell, step).filter(|next| next[1] < plan.open.height),
    |plan, cell, step| plan.step(cell, step).filter(|next| next[0] < plan.open.width),
];

pub fn finds(plan: &MazeGrid, steps: &[Step], rule: Rule) -> bool {
    Search::new(plan, steps, rule).finish().is_some()
}

/// Whether a search that stakes all on the first step that it can take reaches the finish.
pub fn finds_without_backing_out(plan: &MazeGrid, order: [Step; 4]) -> bool {
    let mut search = Search::new(plan, &order, MazeGrid::step);
    search
        .finish()
        .is_some_and(|path| path.len() == search.visited.cells.iter().filter(|&&seen| seen).count())
}

/// Whether this search gives a wrong answer.
fn fails(plan: &MazeGrid, steps: &[Step], rule: Rule) -> bool {
    match Search::new(plan, steps, rule).finish() {
        Some(path) => marks::check(plan, path[1..path.len() - 1].to_vec(), 0).fault.is_some(),
        None => plan.fewest_steps().is_some(),
    }
}

fn leaves_dead_ends_marked(plan: &MazeGrid, order: [Step; 4]) -> bool {
    let mut search = Search::new(plan, &order, MazeGrid::step);
    let found = search.finish().is_some();
    let marked = plan.open.places().filter(|&cell| search.visited[cell] && !plan.is_end(cell)).collect();
    found && marks::check(plan, marked, 0).fault.is_some()
}

/// Whether a search tries this step over the edge before it is done.
fn looks_over_the_edge(plan: &MazeGrid, order: [Step; 4], side: Step) -> bool {
    let mut search = Search::new(plan, &order, MazeGrid::step);
    let path = search.finish().unwrap_or_default();
    let mut looked = search.visited;
    looked[plan.finish] = false;
    for pair in path.windows(2) {
        let mut tried = order.iter().take_while(|&&step| plan.step(pair[0], step) != Some(pair[1]));
        looked[pair[0]] = tried.any(|&step| step == side);
    }
    plan.open.places().any(|cell| looked[cell] && plan.open.step(cell, side).is_none())
}

/// The mistakes of which some form passes all of `plans`, each with a maze that catches it.
pub fn surviving_mutants(plans: &[MazeGrid]) -> Vec<(&'static str, MazeGrid)> {
    const SPARE: [&str; 8] = [
        include_str!("../../../fixtures/maze/round-the-edge.in"),
        include_str!("../../../fixtures/maze/only-by-a-corner.in"),
        include_str!("../../../fixtures/maze/only-over-the-edge.in"),
        include_str!("../../../fixtures/maze/only-over-the-top.in"),
        include_str!("../../../fixtures/maze/dead-ends.in"),
        include_str!("../../../fixtures/maze/wide.in"),
        include_str!("../../../fixtures/maze/tall.in"),
        include_str!("../../../fixtures/maze/xmaze.in"),
    ];
    let spare = SPARE.map(|input| MazeGrid::read(input, Symbols::default()));
    let mut spares = Suggestions::new(plans, &spare);
    spares.check("result-dropped", &|plan| plan.fewest_steps().is_some_and(|steps| steps > 1));
    spares.check("gap", &|plan| plan.fewest_steps().is_some_and(|steps| steps > 2));
    for side in SIDES {
        let others: Vec<Step> = SIDES.into_iter().filter(|&step| step != side).collect();
        spares.check("missing-direction", &|plan| fails(plan, &others, MazeGrid::step));
    }
    for order in orders() {
        let with_corners = [&order[..], &SIDES_AND_CORNERS[4..]].concat();
        spares.check("through-wall", &|plan| {
            fails(plan, &order, |plan, cell, step| plan.open.step(cell, step))
        });
        spares.check("diagonal", &|plan| fails(plan, &with_corners, MazeGrid::step));
        spares.check("dead-ends-marked", &|plan| leaves_dead_ends_marked(plan, order));
        spares.check("no-visited-mark", &|plan| {
            !finds_without_backing_out(plan, order)
                && plan.open.beside(plan.start).any(|cell| plan.open[cell])
        });
        WRAPPING.into_iter().for_each(|rule| spares.check("wraps-edge", &|plan| fails(plan, &order, rule)));
        SQUARE.into_iter().for_each(|rule| spares.check("assumes-square", &|plan| fails(plan, &order, rule)));
        SIDES
            .into_iter()
            .for_each(|side| spares.check("off-edge", &|plan| looks_over_the_edge(plan, order, side)));
    }
    spares.offers()
}
