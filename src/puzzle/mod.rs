//! The rules of the four puzzles. Pure: no files, no processes.
//!
//! A case is kept as text in the puzzle's *stored form*, whatever a course's contract gives to programs.
//! Every puzzle has the same files, and each imports only from those above it in this list:
//!
//! | File | Job |
//! |---|---|
//! | `problem` | one case: its stored form, and reading it as people save it |
//! | `solve` | the reference solution |
//! | `check` | whether an answer obeys the rules, and its first fault if not |
//! | `flaws` | the solution with each usual mistake built in |
//! | `generate` | random cases, spare cases and smaller cases |
//! | `read` | the answer in what was returned, or in what `crate::reading` finds in the output |
//! | `explain` | the message and the drawing for one answer |
//! | `diagnose` | the suspects among which `diagnose` here names a submission's mistake |
//! | `judge` | the last three, in turn, for one submission |

pub mod blobs;
mod contrasts;
mod coverage;
mod defaults;
mod diagnose;
mod doubt;
mod example;
mod existence;
mod grid;
pub mod hanoi;
pub mod maze;
mod mistake;
mod promises;
mod rng;
pub mod sudoku;
#[cfg(test)]
mod tests;
mod values;
mod vocabulary;

use std::borrow::Cow;
use std::io::{self, Write};

pub use doubt::Doubt;
pub use mistake::MistakeKind;
pub use promises::Promises;
pub use rng::SeededRng;
pub use vocabulary::telling_words;

use crate::contract::{Answer, Contract, Instance, Vocabulary};
use crate::model::{ContractSettings, Ending, Language, Mistake, Verdict};
use crate::reading::{Wordings, screen};

/// A puzzle with its settings.
pub trait Puzzle: Send + Sync {
    /// The words that a contract for it may use.
    fn vocabulary(&self) -> Vocabulary;

    /// The contract of a course that states none. The function may have any name.
    fn default_contract(&self, language: Language) -> ContractSettings;

    fn promises(&self) -> &Promises {
        &Promises::NONE
    }

    /// The promises, of those not yet made, that a stored case breaks: any of `puzzle.border=true`,
    /// `puzzle.ends=corners`, `puzzle.square=true` and `puzzle.solvable=true`, as `--set` takes them.
    ///
    /// Call it with `case.input` for each case that a program fails. A setting that is in every one of those
    /// lists would remove all of its failures.
    fn broken_promises(&self, _input: &str) -> Vec<String> {
        Vec::new()
    }

    /// A case in its stored form, as typed values.
    fn instance(&self, input: &str) -> Instance;

    /// The inverse of `instance`. The error is as that of `normalize`.
    fn stored(&self, instance: &Instance) -> Result<String, String>;

    /// Turns an input as people save it into the stored form.
    /// The error names the row or the broken promise, the cause and the fix.
    fn normalize(&self, input: &str) -> Result<String, String>;

    /// Redraws a built-in case to suit the settings. `None` if it cannot keep the promises.
    fn adapt(&self, builtin: &str) -> Option<String> {
        Some(builtin.to_owned())
    }

    /// The cases to add to what `adapt` left of the built-in ones, so that they are a full set again.
    fn top_up(&self, _inputs: &[&str]) -> Vec<String> {
        Vec::new()
    }

    /// Prints the reference's answer to a stored input.
    fn solve(&self, input: &str, out: &mut dyn Write) -> io::Result<()>;

    /// The same in a course's own cells, and in the form in which its contract asks for the answer.
    fn worded_answer(&self, input: &str, contract: &Contract, out: &mut dyn Write) -> io::Result<()>;

    /// For putting cases in order, smallest first.
    fn size(&self, input: &str) -> usize {
        input.len()
    }

    /// The steps of a plain search, where the lengths of the input and the answer do not show them.
    fn search_steps(&self, _input: &str) -> Option<usize> {
        None
    }

    /// Whether the answer is "there is none" or 0.
    fn has_empty_answer(&self, input: &str) -> bool;

    /// A few stored inputs, fair to any plain correct solution. Quick: every run calls it.
    fn generate(&self, rng: &mut SeededRng) -> Vec<String>;

    /// Judges all of a submission's answers under one reading, and names its mistakes.
    fn judge(&self, attempts: &[Attempt], contract: &Contract, settled: &Wordings) -> Verdicts;

    /// Valid inputs that are smaller than this one, boldest cut first.
    fn smaller(&self, _input: &str) -> Vec<String> {
        Vec::new()
    }

    /// Stored inputs that differ in the work that they take and, for a grid, not in size. The first takes the
    /// least. Empty if the promises leave no room for them.
    fn contrasts(&self) -> Vec<String>;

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

/// What a program did with one stored input. The output may be any bytes.
#[derive(Debug, Clone, Copy)]
pub struct Attempt<'a> {
    pub input: &'a str,
    pub output: &'a [u8],
    /// What a function returned or left behind. With `None`, the answer is in `output`.
    pub answer: Option<&'a Answer>,
    /// Evidence for naming mistakes. Unless it is `Finished` or `EndOfInput`, the output may be cut
    /// short and the case fails whatever its verdict.
    pub ending: &'a Ending,
}

impl<'a> Attempt<'a> {
    /// What there is to read: the output, or the answer itself if that is text.
    fn text(&self) -> Cow<'a, str> {
        match self.answer {
            Some(answer) => values::as_lines(&answer.value).unwrap_or_default().into(),
            None => screen::text(self.output),
        }
    }

    /// A line of `text`, as a line of the output. An answer that was not printed is on none.
    fn output_line(&self, line: usize) -> Option<usize> {
        self.answer.is_none().then_some(line)
    }

    /// For a hint: "You print the same grid", or "You give the same grid".
    fn verb(&self) -> &'static str {
        if self.answer.is_some() { "give" } else { "print" }
    }

    /// Whether its output is all that the program meant to print.
    pub fn ran_to_the_end(&self) -> bool {
        matches!(self.ending, Ending::Finished(_) | Ending::EndOfInput(_))
    }
}

pub type ChosenReading = Box<dyn Fn(&Attempt) -> Verdict>;

pub struct Verdicts {
    /// One for each attempt: `pass`, `wrong-answer`, `no-answer` or `undecided`.
    pub verdicts: Vec<Verdict>,
    /// At most one, and none rather than a guess.
    pub mistakes: Vec<Mistake>,
    /// A setting, such as `puzzle.connectivity=8`, under which every answer would be right.
    pub allowed_by: Option<String>,
    /// Judges one more attempt by the same program, read as the others were.
    pub reading: ChosenReading,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Cost {
    /// The deepest recursion, in the worst order of search.
    pub depth: usize,
    /// Why a plain correct solution could run out of time, if it could.
    pub too_slow: Option<String>,
    pub several_answers: bool,
}
