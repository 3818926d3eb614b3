//! The reference solution: findPath, and the search for a shortest path.

use super::problem::MazeGrid;
use crate::puzzle::grid::{Cell, Grid, SIDES, Step};

/// Where a step from a cell leads, if it may be taken.
pub type Rule = fn(&MazeGrid, Cell, Step) -> Option<Cell>;

pub enum SearchEvent {
    Enter(Cell),
    /// No step from this cell leads to the finish.
    GiveUp(Cell),
}

/// findPath, a step at a time. Each entry of `calls` is a call of the recursive solution that has not
/// yet returned, so together they are the path so far, and no maze is too large for the stack.
pub struct MazeSearch<'a> {
    maze: &'a MazeGrid,
    steps: &'a [Step],
    rule: Rule,
    pub visited: Grid<bool>,
    /// A cell, and how many of the steps have been tried from it.
    calls: Vec<(Cell, usize)>,
    marks_start: bool,
}

impl<'a> MazeSearch<'a> {
    /// Tries right, down, left, up.
    pub fn reference(maze: &'a MazeGrid) -> Self {
        Self::new(maze, &SIDES, MazeGrid::step)
    }

    pub fn new(maze: &'a MazeGrid, steps: &'a [Step], rule: Rule) -> Self {
        let mut visited = maze.open.same_size(false);
        visited[maze.start] = true;
        Self { maze, steps, rule, visited, calls: vec![(maze.start, 0)], marks_start: true }
    }

    /// The same search, except that it may step back onto the start and set out again.
    pub fn never_marking_start(mut self) -> Self {
        (self.marks_start, self.visited[self.maze.start]) = (false, false);
        self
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
            let dropped = path.windows(2).rposition(|two| self.maze.step(two[0], side) == Some(two[1]));
            let Some(caller) = dropped else { return true };
            self.calls.truncate(caller + 1);
            self.visited[self.maze.finish] = false;
        }
        false
    }
}

impl Iterator for MazeSearch<'_> {
    type Item = SearchEvent;

    fn next(&mut self) -> Option<SearchEvent> {
        let (cell, tried) = self.calls.last_mut()?;
        if *cell == self.maze.finish {
            return None;
        }
        while let Some(&step) = self.steps.get(*tried) {
            *tried += 1;
            if let Some(next) = (self.rule)(self.maze, *cell, step).filter(|&next| !self.visited[next]) {
                self.visited[next] = self.marks_start || next != self.maze.start;
                self.calls.push((next, 0));
                return Some(SearchEvent::Enter(next));
            }
        }
        self.calls.pop().map(|(cell, _)| SearchEvent::GiveUp(cell))
    }
}

/// The length of a shortest path, if there is a path.
pub fn fewest_steps(maze: &MazeGrid) -> Option<usize> {
    breadth_first(maze).1.map(|path| path.len() - 1)
}

/// The cells in the order that they are reached, nearest first, and a shortest path if there is one.
pub fn breadth_first(maze: &MazeGrid) -> (Vec<Cell>, Option<Vec<Cell>>) {
    let mut came_by: Grid<Option<u8>> = maze.open.same_size(None);
    let mut reached = vec![maze.start];
    let mut done = 0;
    while let Some(&cell) = reached.get(done) {
        if cell == maze.finish {
            let back =
                |&cell: &Cell| maze.step(cell, SIDES[usize::from(came_by[cell]?)].map(|change| -change));
            let mut path: Vec<Cell> = std::iter::successors(Some(cell), back).collect();
            path.reverse();
            return (reached, Some(path));
        }
        for (side, step) in (0..).zip(SIDES) {
            if let Some(next) =
                maze.step(cell, step).filter(|&next| next != maze.start && came_by[next].is_none())
            {
                came_by[next] = Some(side);
                reached.push(next);
            }
        }
        done += 1;
    }
    (reached, None)
}
