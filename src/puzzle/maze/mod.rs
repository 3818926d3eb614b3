//! Finding a path through a maze. Placeholders: `wall`, `open`, `start`, `finish`, `path` (one character
//! each) and `length_rule` (a sentence).

mod diagnose;
mod explain;
mod flaws;
mod generate;
mod judge;
mod marks;
mod problem;
mod read;
mod solve;
#[cfg(test)]
mod tests;
mod walk;

use std::io::{self, Write};

use self::problem::MazeGrid;
use self::solve::{Event, Search};
use super::defaults::grid_contract;
use super::grid;
use super::{Attempt, Cost, Promises, Puzzle, SeededRng, Verdicts};
use crate::contract::{Cell, Contract, Instance, Role, Shape, Vocabulary};
use crate::model::{ContractSettings, Language, Scalar};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Maze {
    pub symbols: Symbols,
    /// Whether only a shortest path will do.
    pub shortest: bool,
    pub promises: Promises,
}

/// All different, printable ASCII, and none a quote or a backslash, so that a driver can quote them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Symbols {
    pub wall: char,
    pub open: char,
    pub start: char,
    pub finish: char,
    pub path: char,
}

impl Default for Symbols {
    fn default() -> Self {
        Self { wall: '#', open: '.', start: 'S', finish: 'F', path: '*' }
    }
}

impl Maze {
    /// Calls `frame` with the maze after each step of the reference, which marks the cells it is on with
    /// the path's symbol and those it has given up with `x`. The last frame shows where it ended.
    pub fn trace(&self, input: &str, frame: &mut dyn FnMut(&str) -> io::Result<()>) -> io::Result<()> {
        let plan = self.plan(input);
        let Symbols { wall, open, start, finish, path } = self.symbols;
        let given_up =
            "xo-~+=".chars().find(|mark| ![wall, open, start, finish, path].contains(mark)).unwrap_or('x');
        let mut marks = plan.open.same_size(None);
        let mut mark = |cell, symbol| {
            marks[cell] = Some(symbol);
            frame(&plan.draw(self.symbols, |cell| marks[cell]))
        };
        if self.shortest {
            let (reached, found) = solve::breadth_first(&plan);
            reached.into_iter().try_for_each(|cell| mark(cell, given_up))?;
            return found.into_iter().flatten().try_for_each(|cell| mark(cell, path));
        }
        mark(plan.start, path)?;
        Search::reference(&plan).try_for_each(|event| match event {
            Event::Enter(cell) => mark(cell, path),
            Event::GiveUp(cell) => mark(cell, given_up),
        })
    }

    fn plan(&self, input: &str) -> MazeGrid {
        MazeGrid::read(input, self.symbols)
    }

    fn input(&self, plan: &MazeGrid) -> String {
        plan.draw(self.symbols, |_| None)
    }
}

impl Puzzle for Maze {
    fn vocabulary(&self) -> Vocabulary {
        let roles = &[
            Role::Grid,
            Role::Cells,
            Role::Rows,
            Role::Cols,
            Role::Connectivity,
            Role::Visited,
            Role::Blank,
            Role::StartRow,
            Role::StartCol,
            Role::EndRow,
            Role::EndCol,
            Role::Start,
            Role::End,
            Role::List,
            Role::File,
        ];
        let cells = &[Cell::Wall, Cell::Open, Cell::Start, Cell::Finish, Cell::Path];
        Vocabulary {
            roles,
            cells,
            answer: if self.promises.only_existence { Shape::YesOrNo } else { Shape::Path },
        }
    }

    fn default_contract(&self, language: Language) -> ContractSettings {
        let Symbols { wall, open, start, finish, path } = self.symbols;
        let cells = [
            (Cell::Wall, wall),
            (Cell::Open, open),
            (Cell::Start, start),
            (Cell::Finish, finish),
            (Cell::Path, path),
        ];
        let cells = cells.map(|(cell, symbol)| (cell, Scalar::Text(symbol.to_string())));
        let result = if self.promises.only_existence { "returned" } else { "grid" };
        if language != Language::Matlab {
            return grid_contract("*(grid, start_row, start_col)", result, &cells, "", language);
        }
        let state = Some([("maze".to_owned(), Scalar::Text("grid".to_owned()))].into());
        ContractSettings { state, ..grid_contract("*(start_row, start_col)", result, &cells, "", language) }
    }

    fn promises(&self) -> &Promises {
        &self.promises
    }

    fn instance(&self, input: &str) -> Instance {
        let plan = self.plan(input);
        plan.open.instance(4, |cell| match cell {
            _ if cell == plan.start => Cell::Start,
            _ if cell == plan.finish => Cell::Finish,
            _ if plan.open[cell] => Cell::Open,
            _ => Cell::Wall,
        })
    }

    fn stored(&self, instance: &Instance) -> Result<String, String> {
        self.normalize(&grid::written(instance, |cell| match cell {
            Cell::Wall => self.symbols.wall,
            Cell::Start => self.symbols.start,
            Cell::Finish => self.symbols.finish,
            _ => self.symbols.open,
        })?)
    }

    fn normalize(&self, input: &str) -> Result<String, String> {
        problem::normalize(input, self.symbols)
    }

    fn adapt(&self, builtin: &str) -> String {
        self.input(&MazeGrid::read(builtin, Symbols::default()))
    }

    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()> {
        let plan = self.plan(input);
        let found =
            if self.shortest { solve::breadth_first(&plan).1 } else { Search::reference(&plan).finish() };
        let Some(path) = found else { return writeln!(out, "No path") };
        let mut on_path = plan.open.same_size(false);
        path.into_iter().for_each(|cell| on_path[cell] = true);
        out.write_all(plan.draw(self.symbols, |cell| on_path[cell].then_some(self.symbols.path)).as_bytes())
    }

    fn has_empty_answer(&self, input: &str) -> bool {
        self.plan(input).fewest_steps().is_none()
    }

    fn generate(&self, rng: &mut SeededRng) -> Vec<String> {
        generate::generate(rng).iter().map(|plan| self.input(plan)).collect()
    }

    fn judge(&self, attempts: &[Attempt], _: &Contract) -> Verdicts {
        judge::judge(self, attempts)
    }

    fn smaller(&self, input: &str) -> Vec<String> {
        generate::smaller(&self.plan(input)).iter().map(|plan| self.input(plan)).collect()
    }

    fn cost(&self, input: &str) -> Cost {
        generate::cost(&self.plan(input), self.shortest)
    }

    fn surviving_mutants(&self, inputs: &[&str]) -> Vec<(&'static str, String)> {
        let plans: Vec<MazeGrid> = inputs.iter().map(|input| self.plan(input)).collect();
        flaws::surviving_mutants(&plans).into_iter().map(|(name, plan)| (name, self.input(&plan))).collect()
    }

    fn placeholders(&self) -> Vec<(&'static str, String)> {
        let Symbols { wall, open, start, finish, path } = self.symbols;
        let symbols = [("wall", wall), ("open", open), ("start", start), ("finish", finish), ("path", path)];
        let length_rule = if self.shortest {
            "It must be a shortest path."
        } else {
            "It does not have to be the shortest."
        };
        let symbols = symbols.into_iter().map(|(name, symbol)| (name, symbol.to_string()));
        symbols.chain([("length_rule", length_rule.to_owned())]).collect()
    }
}
