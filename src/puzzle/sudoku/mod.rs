//! Filling in a Sudoku.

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

use self::problem::Board;
pub use self::problem::split;
use super::defaults::grid_contract;
use super::grid::{self, Grid};
use super::mistake::MistakeKind;
use super::{Attempt, Cost, Promises, Puzzle, SeededRng, Verdicts, example, existence};
use crate::contract::{Cell, Contract, Instance, Role, Shape, Vocabulary};
use crate::model::{ContractSettings, Language, Scalar};
use crate::reading::Wordings;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Sudoku {
    pub promises: Promises,
}

impl Puzzle for Sudoku {
    fn vocabulary(&self) -> Vocabulary {
        use Role::{Blank, Cells, Cols, File, Grid, List, Rows, Visited};
        let answer = if self.promises.only_existence { Shape::YesOrNo } else { Shape::Grid };
        Vocabulary {
            roles: &[Grid, Cells, Rows, Cols, Visited, Blank, List, File],
            cells: &[Cell::Blank],
            answer,
        }
    }

    fn default_contract(&self, language: Language) -> ContractSettings {
        let result = if self.promises.only_existence { "returned" } else { "grid" };
        grid_contract("*(grid)", result, &[(Cell::Blank, Scalar::Int(0))], " ", language)
    }

    fn promises(&self) -> &Promises {
        &self.promises
    }

    fn broken_promises(&self, input: &str) -> Vec<String> {
        self.promises.settings_not_kept(Promises { solvable: self.has_empty_answer(input), ..Promises::NONE })
    }

    fn instance(&self, input: &str) -> Instance {
        let clues = Grid { height: 9, width: 9, cells: problem::read(input).to_vec() };
        clues.instance(4, |cell| if clues[cell] == 0 { Cell::Blank } else { Cell::Digit(clues[cell]) })
    }

    fn stored(&self, instance: &Instance) -> Result<String, String> {
        let symbol = |cell| if let Cell::Digit(digit) = cell { char::from(b'0' + digit) } else { '0' };
        self.normalize(&grid::written(instance, symbol))
    }

    fn normalize(&self, input: &str) -> Result<String, String> {
        let clues = problem::parse(input)?;
        if self.promises.solvable && !solve::is_solvable(&clues) {
            return Err(
                "the puzzle has no solution, but puzzle.solvable promises one; change a clue".to_owned()
            );
        }
        Ok(problem::write(&clues))
    }

    fn adapt(&self, builtin: &str) -> Option<String> {
        (!self.promises.solvable || !self.has_empty_answer(builtin)).then(|| builtin.to_owned())
    }

    fn top_up(&self, inputs: &[&str]) -> Vec<String> {
        let boards: Vec<Board> = inputs.iter().map(|input| problem::read(input)).collect();
        let extra = flaws::mutants(self.promises).top_up(
            &boards,
            &generate::pool(&self.promises),
            solve::is_solvable,
        );
        extra.iter().map(problem::write).collect()
    }

    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()> {
        match solve::solution(&problem::read(input)) {
            solution if self.promises.only_existence => {
                writeln!(out, "{}", existence::word(solution.is_some()))
            }
            Some(solution) => out.write_all(problem::write(&solution).as_bytes()),
            None => writeln!(out, "No solution"),
        }
    }

    fn worded_answer(&self, input: &str, contract: &Contract, out: &mut dyn Write) -> io::Result<()> {
        let place = example::place(contract, Shape::Grid);
        match solve::solution(&problem::read(input)) {
            solution if self.promises.only_existence => {
                example::write_yes_or_no(solution.is_some(), contract, out)
            }
            Some(solution) => {
                let cells = solution.map(|digit| contract.cells.value(Cell::Digit(digit))).into();
                example::write_grid(&Grid { height: 9, width: 9, cells }, &place, contract, out)
            }
            None => example::write_none("No solution", &place, out),
        }
    }

    fn size(&self, input: &str) -> usize {
        problem::blanks(&problem::read(input)).count()
    }

    fn search_steps(&self, input: &str) -> Option<usize> {
        const MOST_COUNTED: usize = 20_000;
        Some(flaws::effort(&problem::read(input), MOST_COUNTED))
    }

    fn has_empty_answer(&self, input: &str) -> bool {
        !solve::is_solvable(&problem::read(input))
    }

    fn generate(&self, rng: &mut SeededRng) -> Vec<String> {
        generate::generate(rng, &self.promises).iter().map(problem::write).collect()
    }

    fn judge(&self, attempts: &[Attempt], contract: &Contract, settled: &Wordings) -> Verdicts {
        judge::judge(self.promises.only_existence, attempts, &contract.cells, settled)
    }

    fn smaller(&self, input: &str) -> Vec<String> {
        generate::easier(&problem::read(input)).iter().map(problem::write).collect()
    }

    fn contrasts(&self) -> Vec<String> {
        super::contrasts::sudokus().to_vec()
    }

    fn cost(&self, input: &str) -> Cost {
        generate::cost(&problem::read(input))
    }

    fn surviving_mutants(&self, inputs: &[&str]) -> Vec<(&'static str, String)> {
        let boards: Vec<Board> = inputs.iter().map(|input| problem::read(input)).collect();
        let pool = generate::pool(&self.promises);
        let mut offers = flaws::mutants(self.promises).offers(&boards, &pool);

        // One grid must not answer every case.
        let solution = boards.iter().find_map(solve::solution).unwrap_or([0; 81]);
        let is_answered = |clues: &Board| check::changed_clues(&solution, clues).next().is_none();
        if boards.iter().all(is_answered)
            && let Some(&other) = pool.iter().find(|clues| !is_answered(clues))
        {
            offers.extend(
                [MistakeKind::IgnoresInput, MistakeKind::ClueChanged].map(|mistake| (mistake, other)),
            );
        }
        offers.iter().map(|(mistake, clues)| (mistake.name(), problem::write(clues))).collect()
    }

    fn placeholders(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}
