//! Counting the blobs in a grid. Placeholders: `connectivity` (4 or 8) and `joining_rule` (a sentence).

mod diagnose;
mod explain;
mod flaws;
mod generate;
mod mentions;
mod reader;
mod sentence;
mod solve;
#[cfg(test)]
mod tests;
mod vocabulary;

use std::io::{self, Write};

use super::defaults::grid_contract;
use super::grid::{self, Grid, SIDES, SIDES_AND_CORNERS, Step};
use super::{Attempt, Cost, Promises, Puzzle, SeededRng, Verdicts};
use crate::contract::{Cell, Contract, Instance, Role, Shape, Vocabulary};
use crate::model::{ContractSettings, Language, Scalar};

/// `true` for a filled cell.
type BlobGrid = Grid<bool>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Blobs {
    /// Whether cells that touch only at a corner join.
    pub corners_join: bool,
    pub promises: Promises,
}

impl Blobs {
    fn steps(self) -> &'static [Step] {
        if self.corners_join { &SIDES_AND_CORNERS } else { &SIDES }
    }

    fn connectivity(self) -> usize {
        self.steps().len()
    }

    fn count(self, picture: &BlobGrid) -> usize {
        solve::find_blobs(picture, self.steps()).sizes.len()
    }

    fn joining_rule(self) -> &'static str {
        if self.corners_join {
            "Cells join by a side or by a corner."
        } else {
            "Cells join by a side, not by a corner."
        }
    }
}

/// Reads a tidy input.
fn picture(input: &str) -> BlobGrid {
    let height = input.lines().count().max(1);
    let cells: Vec<bool> = input.bytes().filter(u8::is_ascii_digit).map(|digit| digit == b'1').collect();
    Grid { height, width: cells.len() / height, cells }
}

fn input(picture: &BlobGrid) -> String {
    picture.draw(" ", |cell| if picture[cell] { '1' } else { '0' })
}

impl Puzzle for Blobs {
    fn vocabulary(&self) -> Vocabulary {
        use Role::{Blank, Cells, Cols, Connectivity, File, Grid, List, Rows, Visited};
        let roles = &[Grid, Cells, Rows, Cols, Connectivity, Visited, Blank, List, File];
        Vocabulary { roles, cells: &[Cell::Filled, Cell::Empty], answer: Shape::Count }
    }

    fn default_contract(&self, language: Language) -> ContractSettings {
        let cells = [(Cell::Filled, Scalar::Int(1)), (Cell::Empty, Scalar::Int(0))];
        grid_contract("*(grid)", "returned", &cells, " ", language)
    }

    fn promises(&self) -> &Promises {
        &self.promises
    }

    fn instance(&self, input: &str) -> Instance {
        let grid = picture(input);
        grid.instance(self.connectivity(), |cell| if grid[cell] { Cell::Filled } else { Cell::Empty })
    }

    fn stored(&self, instance: &Instance) -> Result<String, String> {
        self.normalize(&grid::written(instance, |cell| if cell == Cell::Filled { '1' } else { '0' })?)
    }

    fn normalize(&self, text: &str) -> Result<String, String> {
        let picture = Grid::parse(&crate::sheet::grid(text, &["0", "."])?, "0 and 1", |cell| match cell {
            "1" => Some(true),
            "0" | "." | "" => Some(false),
            _ => cell
                .parse::<f64>()
                .ok()
                .filter(|&value| value == 0.0 || value == 1.0)
                .map(|value| value == 1.0),
        })?;
        Ok(input(&picture))
    }

    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}", self.count(&picture(input)))
    }

    fn has_empty_answer(&self, input: &str) -> bool {
        !input.contains('1')
    }

    fn generate(&self, rng: &mut SeededRng) -> Vec<String> {
        generate::generate(*self, rng).iter().map(input).collect()
    }

    fn judge(&self, attempts: &[Attempt], _: &Contract) -> Verdicts {
        explain::judge(*self, attempts)
    }

    fn smaller(&self, text: &str) -> Vec<String> {
        generate::smaller(&picture(text)).iter().map(input).collect()
    }

    fn cost(&self, input: &str) -> Cost {
        // A fill may snake through a whole blob, and then looks at one cell more.
        let largest = solve::find_blobs(&picture(input), self.steps()).sizes.into_iter().max();
        Cost { depth: largest.map_or(0, |cells| cells + 1), ..Cost::default() }
    }

    fn surviving_mutants(&self, inputs: &[&str]) -> Vec<(&'static str, String)> {
        let pictures: Vec<BlobGrid> = inputs.iter().map(|input| picture(input)).collect();
        flaws::surviving_mutants(*self, &pictures)
            .into_iter()
            .map(|(name, catch)| (name, input(&catch)))
            .collect()
    }

    fn placeholders(&self) -> Vec<(&'static str, String)> {
        vec![
            ("connectivity", self.connectivity().to_string()),
            ("joining_rule", self.joining_rule().to_owned()),
        ]
    }
}
