//! The rules of the four puzzles. Pure: no files, no processes.

pub mod blobs;
mod defaults;
mod denial;
mod grid;
pub mod hanoi;
pub mod maze;
mod promises;
mod rng;
pub mod screen;
pub mod sudoku;
mod suggestions;
mod vocabulary;
mod words;

use std::io::{self, Write};

pub use promises::Promises;
pub use rng::SeededRng;
pub use vocabulary::telling_words;

use crate::contract::{Answer, Contract, Instance, Vocabulary};
use crate::model::{ContractSettings, Ending, Language, Mistake, Verdict};

/// A puzzle with its settings.
pub trait Puzzle: Send + Sync {
    /// The words that a contract for it may use.
    fn vocabulary(&self) -> Vocabulary;

    /// The contract of a course that states none. The function may have any name.
    fn default_contract(&self, language: Language) -> ContractSettings;

    fn promises(&self) -> &Promises {
        &Promises::NONE
    }

    /// A case in its stored form, as typed values.
    fn instance(&self, input: &str) -> Instance;

    /// The inverse of `instance`. The error is as that of `normalize`.
    fn stored(&self, instance: &Instance) -> Result<String, String>;

    /// Turns an input as people save it into the form that programs are given.
    /// The error names the row, the cause and the fix.
    fn normalize(&self, input: &str) -> Result<String, String>;

    /// Redraws a built-in case to suit the settings.
    fn adapt(&self, builtin: &str) -> String {
        builtin.to_owned()
    }

    /// Prints the reference's answer to a tidy input.
    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()>;

    /// The same in the cells of a course's contract.
    fn worded_answer(&self, input: &str, _contract: &Contract) -> String {
        let mut answer = Vec::new();
        self.solve(input, &mut answer).ok();
        String::from_utf8_lossy(&answer).into_owned()
    }

    /// For putting cases in order, smallest first.
    fn size(&self, input: &str) -> usize {
        input.len()
    }

    /// Whether the answer is "there is none" or 0.
    fn has_empty_answer(&self, input: &str) -> bool;

    /// A few tidy inputs, fair to any plain correct solution. Quick: every run calls it.
    fn generate(&self, rng: &mut SeededRng) -> Vec<String>;

    /// Judges all of a submission's answers under one reading, and names its mistakes.
    fn judge(&self, attempts: &[Attempt], contract: &Contract) -> Verdicts;

    /// Valid inputs that are smaller than this one, boldest cut first.
    fn smaller(&self, _input: &str) -> Vec<String> {
        Vec::new()
    }

    /// What an input asks of a plain solution. May be slow: only `verify` calls it.
    fn cost(&self, input: &str) -> Cost;

    /// The known mistakes that no input in `inputs` exposes, each with an input that does.
    fn surviving_mutants(&self, inputs: &[&str]) -> Vec<(&'static str, String)>;

    /// Values for the `{{name}}` placeholders in the statement, starters and drivers.
    fn placeholders(&self) -> Vec<(&'static str, String)>;

    /// Inputs to try a bare function on, in turn, until `ends_on_spare` can tell how it must be called.
    fn trials(&self) -> &'static [&'static str] {
        &[]
    }

    /// Whether a trial took the tower to the peg that was passed as the spare. `None`: it does not tell.
    fn ends_on_spare(&self, _trial: &Attempt) -> Option<bool> {
        None
    }
}

/// What a program printed for one tidy input. The output may be any bytes.
#[derive(Debug, Clone, Copy)]
pub struct Attempt<'a> {
    pub input: &'a str,
    pub output: &'a [u8],
    /// What a function returned or left behind. With `None`, the answer is in `output`.
    pub answer: Option<&'a Answer>,
    /// Evidence for naming mistakes. Unless it is `Finished` or `EndOfInput`, the output may be cut
    /// short and the case fails whatever its ruling.
    pub ending: &'a Ending,
}

impl Attempt<'_> {
    /// Whether its output is all that the program meant to print.
    pub fn ran_to_the_end(&self) -> bool {
        matches!(self.ending, Ending::Finished(_) | Ending::EndOfInput(_))
    }
}

pub type Reading = Box<dyn Fn(&Attempt) -> Verdict>;

pub struct Verdicts {
    /// One for each attempt: `pass`, `wrong-answer`, `no-answer` or `undecided`.
    pub verdicts: Vec<Verdict>,
    /// Likeliest first, a cause before its symptom, empty rather than a guess.
    pub mistakes: Vec<Mistake>,
    /// A setting, such as `puzzle.connectivity=8`, under which every answer would be right.
    pub allowed_by: Option<String>,
    /// Judges one more attempt by the same program, read as the others were.
    pub reading: Reading,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cost {
    /// The deepest recursion, in the worst order of search.
    pub depth: usize,
    /// Why a plain correct solution could run out of time, if it could.
    pub too_slow: Option<String>,
    pub several_answers: bool,
}
