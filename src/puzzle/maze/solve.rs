//! The reference solution: findPath, and the search for a shortest path.

use super::MazeGrid;
use crate::puzzle::grid::{Cell, Grid, SIDES, Step};

/// Where a step from a cell leads, if it may be taken.
pub type Rule = fn(&MazeGrid, Cell, Step) -> Option<Cell>;

pub enum Event {
    Enter(Cell),
    /// No step from this cell leads to the finish.
    GiveUp(Cell),
}

/// findPath, a step at a time. Each entry of `calls` is a call of the recursive solution that has not
/// yet returned, so together they are the path so far, and no maze is too large for the stack.
pub struct Search<'a> {
    plan: &'a MazeGrid,
    steps: &'a [Step],
    rule: Rule,
    pub visited: Grid<bool>,
    /// A cell, and how many of the steps have been tried from it.
    calls: Vec<(Cell, usize)>,
}

impl<'a> Search<'a> {
    /// Tries right, down, left, up.
    pub fn reference(plan: &'a MazeGrid) -> Self {
        Self::new(plan, &SIDES, MazeGrid::step)
    }

    pub fn new(plan: &'a MazeGrid, steps: &'a [Step], rule: Rule) -> Self {
        let mut visited = plan.open.same_size(false);
        visited[plan.start] = true;
        Self { plan, steps, rule, visited, calls: vec![(plan.start, 0)] }
    }

    pub fn depth(&self) -> usize {
        self.calls.len()
    }

    /// Runs to the end, and gives the path from the start to the finish, if it found one.
    pub fn finish(&mut self) -> Option<Vec<Cell>> {
        self.for_each(drop);
        (!self.calls.is_empty()).then(|| self.calls.iter().map(|&(cell, _)| cell).collect())
    }

    /// Whether it reports a path if a success that comes back from a step to this side is ignored.
    pub fn finds_despite_dropping(&mut self, side: Step) -> bool {
        while let Some(path) = self.finish() {
            let dropped = path.windows(2).rposition(|two| self.plan.step(two[0], side) == Some(two[1]));
            let Some(caller) = dropped else { return true };
            self.calls.truncate(caller + 1);
            self.visited[self.plan.finish] = false;
        }
        false
    }
}

impl Iterator for Search<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let (cell, tried) = self.calls.last_mut()?;
        if *cell == self.plan.finish {
            return None;
        }
        while let Some(&step) = self.steps.get(*tried) {
            *tried += 1;
            if let Some(next) = (self.rule)(self.plan, *cell, step).filter(|&next| !self.visited[next]) {
                self.visited[next] = true;
                self.calls.push((next, 0));
                return Some(Event::Enter(next));
            }
        }
        self.calls.pop().map(|(cell, _)| Event::GiveUp(cell))
    }
}

/// The cells in the order that they are reached, nearest first, and a shortest path if there is one.
pub fn breadth_first(plan: &MazeGrid) -> (Vec<Cell>, Option<Vec<Cell>>) {
    let mut came_by: Grid<Option<u8>> = plan.open.same_size(None);
    let mut reached = vec![plan.start];
    let mut done = 0;
    while let Some(&cell) = reached.get(done) {
        if cell == plan.finish {
            let back =
                |&cell: &Cell| plan.step(cell, SIDES[usize::from(came_by[cell]?)].map(|change| -change));
            let mut path: Vec<Cell> = std::iter::successors(Some(cell), back).collect();
            path.reverse();
            return (reached, Some(path));
        }
        for (side, step) in (0..).zip(SIDES) {
            if let Some(next) =
                plan.step(cell, step).filter(|&next| next != plan.start && came_by[next].is_none())
            {
                came_by[next] = Some(side);
                reached.push(next);
            }
        }
        done += 1;
    }
    (reached, None)
}
