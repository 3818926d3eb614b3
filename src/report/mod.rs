//! Records as people and other programs read them. One file a format; decides nothing.

mod class;
mod explain;
mod folder;
mod json;
mod terminal;

use std::io::Write;
use std::path::Path;

use anyhow::Result;

pub use folder::write_folder;
pub use json::results_schema;

use crate::model::CaseResult;
use crate::store::Marks;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
    Junit,
    Github,
    Gradescope,
}

/// Which command's result is being printed.
pub enum Occasion<'a> {
    /// The records have already lost their hidden details, unless those are to be shown.
    Check {
        /// The command line to which ` --case NAME` is added to rerun a case, quoted for a shell.
        rerun: &'a str,
        /// The folder that the records' file names start from, as typed.
        base: &'a Path,
    },
    Grade {
        out: &'a Path,
    },
}

/// Prints a run. Text is styled with ANSI codes, which `anstream` drops where they are not wanted.
pub fn print(format: Format, marks: &dyn Marks, occasion: &Occasion, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Json => json::write(marks, out, |_| Ok(())),
        _ => Ok(out.write_all(terminal::run(marks, occasion)?.as_bytes())?),
    }
}

/// Prints what `judge` says of one saved output.
pub fn print_case(format: Format, exercise: &str, case: &CaseResult, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Json => json::write_case(case, out),
        _ => Ok(out.write_all(terminal::judged(case).as_bytes())?),
    }
}
