//! Reading a path that a function returned or left behind: a grid, cells or directions.
//!
//! Which of them a submission gives is settled once, by the shape of its values. `[[0, 0], [1, 0], [1, 1]]`
//! could be three cells or a mask for a maze of three rows and two columns, but the answers to the wider
//! mazes can only be cells, so this one is too.

use super::marked::{MarkedMaze, PathMarks};
use super::{CellNames, PathAnswer};
use crate::contract::{Answer, Contract, Role};
use crate::model::Value;
use crate::puzzle::doubt::Doubt;
use crate::puzzle::grid::{Cell, Position, Step};
use crate::puzzle::maze::check::walk::{self, adjacent, near, position};
use crate::puzzle::maze::check::{Fault, Route, marks};
use crate::puzzle::maze::problem::MazeGrid;
use crate::puzzle::values::{as_grid, as_lines, field};
use crate::reading::sequence::directions::{Alphabet, alphabets};
use crate::reading::statement::Quote;
use crate::reading::tokens;

type Given<'a> = (&'a MazeGrid, &'a Answer);

pub enum ValueReader {
    Grid(PathMarks),
    Cells(CellList),
    Directions(Alphabet),
    /// Every answer is text, or there is none to go by.
    Text,
}

#[derive(Clone, Copy)]
pub struct CellList {
    base: isize,
    /// Only where the fields are called x and y, which people use both ways.
    column_first: bool,
    from_the_finish: bool,
}

impl ValueReader {
    pub fn settle(given: &[Given], contract: &Contract) -> Self {
        let mut given = given.to_vec();
        given.retain(|(_, answer)| !answer.value.is_empty() && answer.value.as_bool().is_none());
        // The marks of a search that failed are no path, so they must not choose the symbol.
        let successes = given.iter().filter(|(_, answer)| answer.found != Some(false));
        let grids: Vec<MarkedMaze> = successes
            .filter_map(|&(maze, answer)| Some((maze, as_grid(&answer.value, maze.open.size())?)))
            .collect();

        match given.iter().find_map(|(_, answer)| answer.left_in.as_ref()?.role()) {
            Some(Role::Grid | Role::Cells) => {
                return Self::Grid(PathMarks::settle(&grids, Some(false), contract));
            }
            Some(Role::Visited | Role::Blank) => {
                return Self::Grid(PathMarks::settle(&grids, Some(true), contract));
            }
            _ => {}
        }
        let values: Vec<&Value> = given.iter().map(|(_, answer)| &answer.value).collect();
        let spelled = |alphabet: &Alphabet| values.iter().filter_map(|value| steps(*alphabet, value)).count();
        if let Some(alphabet) =
            alphabets().rev().max_by_key(spelled).filter(|it| spelled(it) * 2 > values.len())
        {
            return Self::Directions(alphabet);
        }
        let lists: Vec<Vec<Position>> = values.iter().filter_map(|value| pairs(value)).collect();
        let is_walk = |list: &Vec<Position>| list.windows(2).all(|two| adjacent(two[0], two[1]));
        if lists.len() > grids.len() || (lists.len() == grids.len() && lists.iter().any(is_walk)) {
            Self::Cells(CellList::settle(&given, contract.base))
        } else if grids.is_empty() {
            Self::Text
        } else {
            Self::Grid(PathMarks::settle(&grids, None, contract))
        }
    }

    pub fn cell_names(&self) -> Option<CellNames> {
        match self {
            Self::Cells(list) => Some(CellNames::Pairs { base: list.base, column_first: list.column_first }),
            _ => None,
        }
    }

    /// `None` if the answer is text of some other kind, which must be read as output is.
    pub fn read(&self, maze: &MazeGrid, answer: &Answer) -> Option<PathAnswer> {
        let route = self.route(maze, &answer.value);
        let denial = |despite_a_path| PathAnswer::Denial { quote: Quote::default(), despite_a_path };
        if answer.found != Some(true) && answer.says_none() {
            return Some(denial(route.as_ref().is_some_and(Route::joins_the_ends)));
        }
        let Some(route) = route else {
            return match &answer.value {
                value if value.is_empty() || value.as_bool() == Some(true) => Some(PathAnswer::Claim(1)),
                value if as_lines(value).is_some() => None,
                Value::Int(_) | Value::Real(_) => Some(PathAnswer::NotAPath),
                _ => Some(PathAnswer::Doubtful(Doubt::Form)),
            };
        };

        // With no true or false to go by, what a search leaves behind when it fails is its way to say so.
        let is_left_behind = answer.left_in.is_some() || matches!(self, Self::Grid(_));
        if answer.found.is_none() && is_left_behind {
            let reachable = maze.reachable();
            let is_fair_failure =
                !reachable[maze.finish] && !route.ordered && route.cells.iter().all(|&cell| reachable[cell]);
            if !route.complete || is_fair_failure {
                return Some(denial(false));
            }
        }
        let is_unmarked = route.cells.is_empty() && !maze.ends_touch();
        Some(if is_unmarked { PathAnswer::Claim(1) } else { PathAnswer::Path(route) })
    }

    fn route(&self, maze: &MazeGrid, value: &Value) -> Option<Route> {
        if value.is_empty() {
            return None;
        }
        match self {
            Self::Grid(marking) => {
                let grid = as_grid(value, maze.open.size())?;
                Some(marks::check(maze, marking.cells(maze, &grid), 1))
            }
            Self::Cells(list) => list.route(maze, value),
            Self::Directions(alphabet) => {
                let mut here = position(maze.start);
                let mut visits = Vec::new();
                for step in steps(*alphabet, value)? {
                    here = [here[0] + step[0], here[1] + step[1]];
                    visits.push((here, 1));
                }
                Some(walk::check(maze, &visits))
            }
            Self::Text => None,
        }
    }
}

impl CellList {
    /// The reading under which the most lists begin and end at the maze's ends, and then lie on open cells.
    fn settle(given: &[Given], base: usize) -> Self {
        let has_x = |item: &Value| matches!(item, Value::Map(fields) if field(fields, &["x"]).is_some());
        let has_axes =
            given.iter().any(|(_, answer)| items(&answer.value).is_some_and(|items| items.iter().any(has_x)));
        let reading =
            |column_first, from_the_finish| Self { base: base as isize, column_first, from_the_finish };
        let usual = reading(false, false);
        let others = [reading(false, true), reading(has_axes, false), reading(has_axes, true)];
        let better = |best: Self, other: Self| if other.fit(given) > best.fit(given) { other } else { best };
        others.into_iter().fold(usual, better)
    }

    fn fit(self, given: &[Given]) -> (usize, usize) {
        let (mut ends, mut open) = (0, 0);
        for (maze, answer) in given {
            let cells = self.positions(&answer.value).unwrap_or_default();
            let is_near = |cell: Option<&Position>, end| cell.is_some_and(|&cell| near(cell, position(end)));
            ends += usize::from(is_near(cells.first(), maze.start))
                + usize::from(is_near(cells.last(), maze.finish));
            open += cells.iter().filter(|&&cell| maze.step([0, 0], cell).is_some()).count();
        }
        (ends, open)
    }

    /// From the start, counted from 0, row first.
    fn positions(self, value: &Value) -> Option<Vec<Position>> {
        let mut cells = pairs(value)?;
        for cell in &mut cells {
            *cell = cell.map(|index| index - self.base);
            if self.column_first {
                cell.reverse();
            }
        }
        if self.from_the_finish {
            cells.reverse();
        }
        Some(cells)
    }

    fn route(self, maze: &MazeGrid, value: &Value) -> Option<Route> {
        let positions = self.positions(value)?;
        if !matches!(value, Value::Set(_)) {
            let visits = positions.into_iter().map(|position| (position, 1)).collect();
            return walk::check_with_any_ends(maze, visits);
        }
        let mut cells: Vec<Cell> =
            positions.iter().filter_map(|&cell| maze.open.step([0, 0], cell)).collect();
        let is_inside = cells.len() == positions.len();
        cells.sort_unstable();
        cells.dedup();
        cells.retain(|&cell| !maze.is_end(cell));
        let route = marks::check(maze, cells, 1);
        Some(if is_inside { route } else { Route { fault: Some(Fault::Outside), ..route } })
    }
}

/// The moves in a text or a list of texts.
fn steps(alphabet: Alphabet, value: &Value) -> Option<Vec<Step>> {
    alphabet.spell(&tokens(&as_lines(value)?))
}

fn items(value: &Value) -> Option<&[Value]> {
    match value {
        Value::List(items) | Value::Set(items) => Some(items),
        _ => None,
    }
}

/// The two numbers of each cell in a list or a set. MATLAB gives a list of one cell as that cell.
fn pairs(value: &Value) -> Option<Vec<Position>> {
    pair(value).map(|only| vec![only]).or_else(|| items(value)?.iter().map(pair).collect())
}

fn pair(cell: &Value) -> Option<Position> {
    let [first, second] = match cell {
        Value::List(numbers) if numbers.len() == 2 => [&numbers[0], &numbers[1]],
        Value::Map(fields) => [
            field(fields, &["row", "r", "x", "i", "first", "key"])?,
            field(fields, &["col", "column", "c", "y", "j", "second", "value"])?,
        ],
        _ => return None,
    };
    let index = |number: &Value| Some(number.as_int()?.clamp(-1 << 30, 1 << 30) as isize);
    Some([index(first)?, index(second)?])
}
