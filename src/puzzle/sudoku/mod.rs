//! Filling in a Sudoku.

mod cells;
mod diagnose;
mod explain;
mod flaws;
mod generate;
mod input;
mod layout;
mod problem;
mod reading;
mod solve;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub use input::split;

use super::defaults::grid_contract;
use super::denial::UsualLines;
use super::grid::{self, Grid};
use super::{Attempt, Cost, Promises, Puzzle, SeededRng, Verdicts, screen};
use crate::contract::{Cell, Contract, Instance, Role, Shape, Vocabulary};
use crate::model::{ContractSettings, Language, Scalar};
use diagnose::Seen;
use flaws::{FLAWS, Flaw, ORDERS};
use reading::Answer;

/// Beyond this many digits placed, a plain search takes seconds in Octave.
const SLOW_EFFORT: usize = 2_000;

/// Between them they expose every flaw in every order of search.
const EXPOSING: [&str; 7] = [
    include_str!("../../../fixtures/sudoku/no-guessing.in"),
    include_str!("../../../fixtures/sudoku/backtracking.in"),
    include_str!("../../../fixtures/sudoku/needs-rows.in"),
    include_str!("../../../fixtures/sudoku/needs-columns.in"),
    include_str!("../../../fixtures/sudoku/needs-boxes.in"),
    include_str!("../../../fixtures/sudoku/needs-whole-boxes.in"),
    include_str!("../../../fixtures/sudoku/needs-box-edges.in"),
];
const UNSOLVABLE: &str = include_str!("../../../fixtures/sudoku/no-solution.in");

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

    fn instance(&self, input: &str) -> Instance {
        let clues = Grid { height: 9, width: 9, cells: problem::of(input).to_vec() };
        clues.instance(4, |cell| if clues[cell] == 0 { Cell::Blank } else { Cell::Digit(clues[cell]) })
    }

    fn stored(&self, instance: &Instance) -> Result<String, String> {
        let symbol = |cell| if let Cell::Digit(digit) = cell { char::from(b'0' + digit) } else { '0' };
        self.normalize(&grid::written(instance, symbol)?)
    }

    fn normalize(&self, input: &str) -> Result<String, String> {
        input::parse(input).map(|clues| problem::text(&clues))
    }

    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()> {
        match solve::solution(&problem::of(input)) {
            Some(solution) => out.write_all(problem::text(&solution).as_bytes()),
            None => writeln!(out, "No solution"),
        }
    }

    fn size(&self, input: &str) -> usize {
        problem::blanks(&problem::of(input)).count()
    }

    fn has_empty_answer(&self, input: &str) -> bool {
        solve::solution(&problem::of(input)).is_none()
    }

    fn generate(&self, rng: &mut SeededRng) -> Vec<String> {
        generate::cases(rng).iter().map(problem::text).collect()
    }

    fn judge(&self, attempts: &[Attempt], _: &Contract) -> Verdicts {
        let texts: Vec<_> = attempts.iter().map(|attempt| screen::text(attempt.output)).collect();
        let answers: Vec<Answer> = attempts
            .iter()
            .zip(&texts)
            .map(|(attempt, text)| Answer::find(text, &problem::of(attempt.input)))
            .collect();
        let answered = texts.iter().zip(&answers).filter(|(_, answer)| answer.complete_grid().is_some());
        let usual_lines = UsualLines::learn(answered.map(|(text, _)| text.as_ref()));
        let cases = attempts.iter().zip(&texts).zip(answers);
        let cases: Vec<Seen> =
            cases.map(|((attempt, text), answer)| see(attempt, text, answer, &usual_lines)).collect();
        Verdicts {
            mistakes: diagnose::name(&cases),
            verdicts: cases.into_iter().map(|case| case.verdict).collect(),
            allowed_by: None,
            reading: Box::new(move |attempt| {
                let text = screen::text(attempt.output);
                see(attempt, &text, Answer::find(&text, &problem::of(attempt.input)), &usual_lines).verdict
            }),
        }
    }

    fn smaller(&self, input: &str) -> Vec<String> {
        generate::easier(&problem::of(input)).iter().map(problem::text).collect()
    }

    fn cost(&self, input: &str) -> Cost {
        let clues = problem::of(input);
        let is_slow =
            |&order: &flaws::Order| flaws::effort_to_answer(&clues, order, SLOW_EFFORT) > SLOW_EFFORT;
        Cost {
            // A call for each cell, and one that finds the grid full.
            depth: 82,
            too_slow: ORDERS.iter().any(is_slow).then(|| {
                format!(
                    "a search that fills the first blank places over {SLOW_EFFORT} digits; give more clues"
                )
            }),
            several_answers: solve::solutions(&clues, 2).len() > 1,
        }
    }

    fn surviving_mutants(&self, inputs: &[&str]) -> Vec<(&'static str, String)> {
        let exposes = |input: &str, flaw: Flaw, order| {
            !flaw.gets_right(&problem::of(input), !self.has_empty_answer(input), order)
        };
        let mut missed: Vec<(&'static str, String)> = Vec::new();
        for (flaw, order) in FLAWS.iter().flat_map(|&flaw| ORDERS.map(|order| (flaw, order))) {
            if missed.iter().all(|(name, _)| *name != flaw.mistake())
                && !inputs.iter().any(|input| exposes(input, flaw, order))
                && let Some(input) = EXPOSING.iter().find(|input| exposes(input, flaw, order))
            {
                missed.push((flaw.mistake(), (*input).to_owned()));
            }
        }
        if !inputs.iter().any(|input| self.has_empty_answer(input)) {
            missed.push(("result-dropped", UNSOLVABLE.to_owned()));
        }
        // One grid must not answer every case.
        let solution =
            inputs.iter().find_map(|input| solve::solution(&problem::of(input))).unwrap_or([0; 81]);
        let is_answered =
            |input: &&str| problem::of(input).iter().zip(solution).all(|(&c, s)| c == 0 || c == s);
        if inputs.iter().all(is_answered) {
            let other = EXPOSING.into_iter().find(|input| !is_answered(input)).unwrap_or(UNSOLVABLE);
            missed.extend(["ignores-input", "clue-changed"].map(|name| (name, other.to_owned())));
        }
        missed
    }

    fn placeholders(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }
}

fn see<'a>(attempt: &'a Attempt, text: &str, mut answer: Answer, usual_lines: &UsualLines) -> Seen<'a> {
    let clues = problem::of(attempt.input);
    let solvable = solve::solution(&clues).is_some();
    answer.hear_denial(text, usual_lines);
    Seen { verdict: explain::rule(&answer, &clues, solvable), attempt, clues, solvable, answer }
}
