//! Filling in a Sudoku.

mod board;
mod cells;
mod generate;
mod input;
mod layout;
mod mistakes;
mod plain;
mod reading;
mod reference;
mod ruling;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub use input::split;

use super::denial::Habits;
use super::{Attempt, Demands, Dice, Judgement, Puzzle, screen};
use crate::model::Form;
use mistakes::Seen;
use plain::{FLAWS, Flaw, ORDERS};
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
pub struct Sudoku;

impl Puzzle for Sudoku {
    fn tidy(&self, input: &str) -> Result<String, String> {
        input::parse(input).map(|clues| board::text(&clues))
    }

    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()> {
        match reference::solution(&board::of(input)) {
            Some(solution) => out.write_all(board::text(&solution).as_bytes()),
            None => writeln!(out, "No solution"),
        }
    }

    fn size(&self, input: &str) -> usize {
        board::blanks(&board::of(input)).count()
    }

    fn has_empty_answer(&self, input: &str) -> bool {
        reference::solution(&board::of(input)).is_none()
    }

    fn generate(&self, dice: &mut Dice) -> Vec<String> {
        generate::cases(dice).iter().map(board::text).collect()
    }

    fn judge(&self, attempts: &[Attempt], _: Form) -> Judgement {
        let texts: Vec<_> = attempts.iter().map(|attempt| screen::text(attempt.output)).collect();
        let answers: Vec<Answer> = attempts
            .iter()
            .zip(&texts)
            .map(|(attempt, text)| Answer::find(text, &board::of(attempt.input)))
            .collect();
        let answered = texts.iter().zip(&answers).filter(|(_, answer)| answer.complete_grid().is_some());
        let habits = Habits::learn(answered.map(|(text, _)| text.as_ref()));
        let cases = attempts.iter().zip(&texts).zip(answers);
        let cases: Vec<Seen> =
            cases.map(|((attempt, text), answer)| see(attempt, text, answer, &habits)).collect();
        Judgement {
            mistakes: mistakes::name(&cases),
            rulings: cases.into_iter().map(|case| case.ruling).collect(),
            allowed_by: None,
            reading: Box::new(move |attempt| {
                let text = screen::text(attempt.output);
                see(attempt, &text, Answer::find(&text, &board::of(attempt.input)), &habits).ruling
            }),
        }
    }

    fn smaller(&self, input: &str) -> Vec<String> {
        generate::easier(&board::of(input)).iter().map(board::text).collect()
    }

    fn demands(&self, input: &str) -> Demands {
        let clues = board::of(input);
        let is_slow =
            |&order: &plain::Order| plain::effort_to_answer(&clues, order, SLOW_EFFORT) > SLOW_EFFORT;
        Demands {
            // A call for each cell, and one that finds the grid full.
            depth: 82,
            too_slow: ORDERS.iter().any(is_slow).then(|| {
                format!(
                    "a search that fills the first blank places over {SLOW_EFFORT} digits; give more clues"
                )
            }),
            several_answers: reference::solutions(&clues, 2).len() > 1,
        }
    }

    fn uncaught(&self, inputs: &[&str]) -> Vec<(&'static str, String)> {
        let exposes = |input: &str, flaw: Flaw, order| {
            !flaw.gets_right(&board::of(input), !self.has_empty_answer(input), order)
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
            inputs.iter().find_map(|input| reference::solution(&board::of(input))).unwrap_or([0; 81]);
        let is_answered =
            |input: &&str| board::of(input).iter().zip(solution).all(|(&c, s)| c == 0 || c == s);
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

fn see<'a>(attempt: &'a Attempt, text: &str, mut answer: Answer, habits: &Habits) -> Seen<'a> {
    let clues = board::of(attempt.input);
    let solvable = reference::solution(&clues).is_some();
    answer.hear_denial(text, habits);
    Seen { ruling: ruling::rule(&answer, &clues, solvable), attempt, clues, solvable, answer }
}
