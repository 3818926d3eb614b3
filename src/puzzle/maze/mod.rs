//! Finding a path through a maze. Placeholders: `wall`, `open`, `start`, `finish`, `path` (one character
//! each) and `length_rule` (a sentence).

mod check;
mod diagnose;
mod example;
mod explain;
mod flaws;
mod generate;
mod judge;
mod problem;
mod read;
mod solve;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

use self::problem::MazeGrid;
pub use self::problem::Symbols;
use self::solve::{MazeSearch, SearchEvent};
use super::defaults::grid_contract;
use super::{Attempt, Cost, Promises, Puzzle, SeededRng, Verdicts};
use super::{existence, grid};
use crate::contract::{Cell, Contract, Instance, Role, Shape, Vocabulary};
use crate::model::{ContractSettings, Language, Scalar};
use crate::reading::Wordings;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Maze {
    pub symbols: Symbols,
    /// Whether only a shortest path will do.
    pub shortest: bool,
    pub promises: Promises,
}

impl Maze {
    /// Calls `frame` with the maze after each step of the reference, which marks the cells it is on with
    /// the path's symbol and those it has given up with `x`. The last frame shows where it ended.
    pub fn trace(
        &self,
        input: &str,
        contract: &Contract,
        frame: &mut dyn FnMut(&str) -> io::Result<()>,
    ) -> io::Result<()> {
        let maze = self.read(input);
        let symbols = self.symbols.with_cells(&contract.cells);
        let path = symbols.path;
        let given_up = "xo-~+=".chars().find(|mark| !symbols.in_order().contains(mark)).unwrap_or('x');
        let mut marks = maze.open.same_size(None);
        let mut mark = |cell, symbol| {
            marks[cell] = Some(symbol);
            frame(&maze.draw(symbols, |cell| marks[cell]))
        };
        if self.shortest {
            let (reached, found) = solve::breadth_first(&maze);
            reached.into_iter().try_for_each(|cell| mark(cell, given_up))?;
            return found.into_iter().flatten().try_for_each(|cell| mark(cell, path));
        }
        mark(maze.start, path)?;
        MazeSearch::reference(&maze).try_for_each(|event| match event {
            SearchEvent::Enter(cell) => mark(cell, path),
            SearchEvent::GiveUp(cell) => mark(cell, given_up),
        })
    }

    /// The reference's path, from the start to the finish.
    fn path(&self, maze: &MazeGrid) -> Option<Vec<grid::Cell>> {
        if self.shortest { solve::breadth_first(maze).1 } else { MazeSearch::reference(maze).finish() }
    }

    fn read(&self, input: &str) -> MazeGrid {
        MazeGrid::read(input, self.symbols)
    }

    fn write(&self, maze: &MazeGrid) -> String {
        maze.draw(self.symbols, |_| None)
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
        let cells = Symbols::KINDS;
        Vocabulary {
            roles,
            cells,
            answer: if self.promises.only_existence { Shape::YesOrNo } else { Shape::Path },
        }
    }

    fn default_contract(&self, language: Language) -> ContractSettings {
        let cells: Vec<_> =
            self.symbols.cells().0.iter().map(|(&cell, value)| (cell, Scalar::of(value))).collect();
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

    fn broken_promises(&self, input: &str) -> Vec<String> {
        self.promises.settings_not_kept(self.read(input).breaks(&self.promises))
    }

    fn instance(&self, input: &str) -> Instance {
        let maze = self.read(input);
        maze.open.instance(4, |cell| maze.kind_of(cell))
    }

    fn stored(&self, instance: &Instance) -> Result<String, String> {
        self.normalize(&grid::written(instance, |cell| match cell {
            Cell::Wall => self.symbols.wall,
            Cell::Start => self.symbols.start,
            Cell::Finish => self.symbols.finish,
            _ => self.symbols.open,
        }))
    }

    fn normalize(&self, input: &str) -> Result<String, String> {
        problem::parse(input, self.symbols, &self.promises).map(|maze| self.write(&maze))
    }

    fn adapt(&self, builtin: &str) -> Option<String> {
        MazeGrid::read(builtin, Symbols::default()).adapted(&self.promises).map(|maze| self.write(&maze))
    }

    fn top_up(&self, inputs: &[&str]) -> Vec<String> {
        let mazes: Vec<MazeGrid> = inputs.iter().map(|input| self.read(input)).collect();
        let extra =
            flaws::mutants(self.promises).top_up(&mazes, &generate::pool(&self.promises), MazeGrid::has_path);
        extra.iter().map(|maze| self.write(maze)).collect()
    }

    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()> {
        let maze = self.read(input);
        if self.promises.only_existence {
            return writeln!(out, "{}", existence::word(maze.has_path()));
        }
        let Some(path) = self.path(&maze) else { return writeln!(out, "No path") };
        let mut on_path = maze.open.same_size(false);
        for cell in path {
            on_path[cell] = true;
        }
        out.write_all(maze.draw(self.symbols, |cell| on_path[cell].then_some(self.symbols.path)).as_bytes())
    }

    fn worded_answer(&self, input: &str, contract: &Contract, out: &mut dyn Write) -> io::Result<()> {
        let maze = self.read(input);
        if self.promises.only_existence {
            return super::example::write_yes_or_no(maze.has_path(), contract, out);
        }
        example::write_path(&maze, self.path(&maze), contract, out)
    }

    fn has_empty_answer(&self, input: &str) -> bool {
        !self.read(input).has_path()
    }

    fn generate(&self, rng: &mut SeededRng) -> Vec<String> {
        generate::generate(rng, &self.promises).iter().map(|maze| self.write(maze)).collect()
    }

    fn judge(&self, attempts: &[Attempt], contract: &Contract, settled: &Wordings) -> Verdicts {
        judge::judge(self, attempts, contract, settled)
    }

    fn smaller(&self, input: &str) -> Vec<String> {
        generate::smaller(&self.read(input), &self.promises).iter().map(|maze| self.write(maze)).collect()
    }

    fn contrasts(&self) -> Vec<String> {
        use super::contrasts::{OPEN_MAZES, SHUT_MAZES, adapted};
        adapted(self, if self.promises.solvable { OPEN_MAZES } else { SHUT_MAZES })
    }

    fn cost(&self, input: &str) -> Cost {
        generate::cost(&self.read(input), self.shortest)
    }

    fn surviving_mutants(&self, inputs: &[&str]) -> Vec<(&'static str, String)> {
        let mazes: Vec<MazeGrid> = inputs.iter().map(|input| self.read(input)).collect();
        let offers = flaws::mutants(self.promises).offers(&mazes, &generate::pool(&self.promises));
        offers.into_iter().map(|(mistake, maze)| (mistake.name(), self.write(&maze))).collect()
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
