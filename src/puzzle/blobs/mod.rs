//! Counting the blobs in a grid. Placeholders: `connectivity` (4 or 8) and `joining_rule` (a sentence).

mod check;
mod diagnose;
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

use self::problem::BlobGrid;
pub use self::problem::Connectivity;
use super::defaults::grid_contract;
use super::grid;
use super::{Attempt, Cost, Promises, Puzzle, SeededRng, Verdicts};
use crate::contract::{Cell, Contract, Instance, Role, Shape, Vocabulary};
use crate::model::{ContractSettings, Language, Scalar};
use crate::reading::Wordings;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Blobs {
    pub connectivity: Connectivity,
    pub promises: Promises,
}

impl Puzzle for Blobs {
    fn vocabulary(&self) -> Vocabulary {
        use Role::{Blank, Cells, Cols, File, Grid, List, Rows, Visited};
        let roles = &[Grid, Cells, Rows, Cols, Role::Connectivity, Visited, Blank, List, File];
        Vocabulary { roles, cells: &[Cell::Filled, Cell::Empty], answer: Shape::Count }
    }

    fn default_contract(&self, language: Language) -> ContractSettings {
        let cells = [(Cell::Filled, Scalar::Int(1)), (Cell::Empty, Scalar::Int(0))];
        grid_contract("*(grid)", "returned", &cells, " ", language)
    }

    fn promises(&self) -> &Promises {
        &self.promises
    }

    fn broken_promises(&self, input: &str) -> Vec<String> {
        let grid = problem::read(input);
        self.promises.settings_not_kept(Promises { square: grid.height != grid.width, ..Promises::NONE })
    }

    fn instance(&self, input: &str) -> Instance {
        let grid = problem::read(input);
        grid.instance(self.connectivity.number(), |cell| if grid[cell] { Cell::Filled } else { Cell::Empty })
    }

    fn stored(&self, instance: &Instance) -> Result<String, String> {
        self.normalize(&grid::written(instance, |cell| if cell == Cell::Filled { '1' } else { '0' }))
    }

    fn normalize(&self, input: &str) -> Result<String, String> {
        problem::parse(input, &self.promises).map(|grid| problem::write(&grid))
    }

    fn adapt(&self, builtin: &str) -> Option<String> {
        problem::adapted(&problem::read(builtin), &self.promises).map(|grid| problem::write(&grid))
    }

    fn top_up(&self, inputs: &[&str]) -> Vec<String> {
        let grids: Vec<BlobGrid> = inputs.iter().map(|input| problem::read(input)).collect();
        generate::top_up(&grids, self.connectivity, &self.promises).iter().map(problem::write).collect()
    }

    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", solve::count(&problem::read(input), self.connectivity))
    }

    fn worded_answer(&self, input: &str, _: &Contract, out: &mut dyn Write) -> io::Result<()> {
        self.solve(input, out)
    }

    fn has_empty_answer(&self, input: &str) -> bool {
        !input.contains('1')
    }

    fn generate(&self, rng: &mut SeededRng) -> Vec<String> {
        generate::generate(rng, self.connectivity, &self.promises).iter().map(problem::write).collect()
    }

    fn judge(&self, attempts: &[Attempt], _: &Contract, settled: &Wordings) -> Verdicts {
        judge::judge(self.connectivity, attempts, settled)
    }

    fn smaller(&self, input: &str) -> Vec<String> {
        generate::smaller(&problem::read(input), &self.promises).iter().map(problem::write).collect()
    }

    fn contrasts(&self) -> Vec<String> {
        super::contrasts::adapted(self, super::contrasts::BLOBS)
    }

    fn cost(&self, input: &str) -> Cost {
        Cost { depth: generate::depth(&problem::read(input), self.connectivity), ..Cost::default() }
    }

    fn surviving_mutants(&self, inputs: &[&str]) -> Vec<(&'static str, String)> {
        let grids: Vec<BlobGrid> = inputs.iter().map(|input| problem::read(input)).collect();
        let pool = generate::pool(self.connectivity, &self.promises);
        let offers = flaws::mutants(self.connectivity, self.promises).offers(&grids, &pool);
        offers.into_iter().map(|(mistake, grid)| (mistake.name(), problem::write(&grid))).collect()
    }

    fn placeholders(&self) -> Vec<(&'static str, String)> {
        vec![
            ("connectivity", self.connectivity.number().to_string()),
            ("joining_rule", self.connectivity.sentence().to_owned()),
        ]
    }
}
