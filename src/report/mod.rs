//! Records as people and other programs read them. One file a format; decides nothing.

mod class;
mod explain;
mod feedback_zip;
mod folder;
mod github;
mod grades_csv;
mod gradescope;
mod html;
mod json;
mod junit;
mod log;
mod marking;
mod on_request;
mod similar;
mod terminal;

use std::io::Write;
use std::path::Path;

use anyhow::Result;

pub use explain::{tally, who};
pub use folder::write_folder;
pub use html::{Additions, student_with};
pub use json::results_schema;
pub use log::{LogSyntax, escaped};
pub use on_request::{class_page, feedback_page, grades, pair_page};
pub use terminal::feedback as feedback_text;

use self::log::EscapingWriter;
use crate::model::{CaseResult, Checked, Marks, Record, Run, RunExercise, SandboxLevel, Status, Student};
use crate::store::Results;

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
pub enum Origin<'a> {
    /// The records have already lost their hidden details, unless those are to be shown.
    Check {
        /// The command line to which ` --case NAME` is added to rerun a case, quoted for a shell.
        /// Empty where a case cannot be rerun by name.
        rerun: &'a str,
        /// The folder that the records' file names start from, as typed.
        base: &'a Path,
        /// The room that the text must fit, so that its first lines stay in view.
        window: Option<Window>,
    },
    Grade {
        out: &'a Path,
    },
}

#[derive(Clone, Copy)]
pub struct Window {
    pub rows: usize,
    pub columns: usize,
}

impl Origin<'_> {
    /// A student's file as CI knows it. The files of a whole class have no such place.
    fn path_of(&self, file: &str) -> Option<String> {
        let Self::Check { base, .. } = self else { return None };
        let path = base.join(file).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        Some(path.trim_start_matches("./").to_owned())
    }
}

/// Prints a run. Text is styled with ANSI codes, which `anstream` drops where they are not wanted.
pub fn print(format: Format, marks: &dyn Marks, origin: &Origin, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Text => {
            Ok(out.write_all(escaped(&terminal::run(marks, origin)?, LogSyntax::Text).as_bytes())?)
        }
        Format::Json => json::write(marks, &mut EscapingWriter::new(out, LogSyntax::Json), |_| Ok(())),
        Format::Junit => junit::write(marks, origin, &mut EscapingWriter::new(out, LogSyntax::Xml)),
        Format::Github => github::write(marks, origin, out),
        Format::Gradescope => {
            gradescope::write(marks, origin, &mut EscapingWriter::new(out, LogSyntax::Json))
        }
    }
}

pub fn print_similar(results: &Results, folder: &Path, out: &mut dyn Write) -> Result<()> {
    Ok(out.write_all(escaped(&similar::list(results, folder), LogSyntax::Text).as_bytes())?)
}

pub fn print_json(value: &serde_json::Value, out: &mut dyn Write) -> Result<()> {
    json::pretty(value, &mut EscapingWriter::new(out, LogSyntax::Json))
}

/// Prints what `judge` says of one saved output.
pub fn print_case(format: Format, exercise: &str, case: &CaseResult, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Text => Ok(out.write_all(escaped(&terminal::judged(case), LogSyntax::Text).as_bytes())?),
        Format::Json => json::write_case(case, &mut EscapingWriter::new(out, LogSyntax::Json)),
        _ => {
            let origin = Origin::Check { rerun: "", base: Path::new(""), window: None };
            print(format, &run_of(exercise, case), &origin, out)
        }
    }
}

/// A run of one case that is worth one point, for the formats that know only runs.
fn run_of(exercise: &str, case: &CaseResult) -> Checked {
    let student = Student { id: "output".to_owned(), ..Student::default() };
    let mut record = Record::unmarked(student, exercise, 1.0, Status::NeedsReview, None);
    if !explain::is_open(case) {
        (record.status, record.score) = (Status::Graded, Some(f64::from(u8::from(case.verdict.passed()))));
    }
    record.cases = vec![case.clone()];
    let (name, title) = (exercise.to_owned(), exercise.to_owned());
    let run = Run {
        title: title.clone(),
        sandbox: SandboxLevel::None,
        exercises: vec![RunExercise { name, title, points: 1.0, ..RunExercise::default() }],
        layout: String::new(),
        unassigned: Vec::new(),
        reveal_hidden: false,
        builtins: Default::default(),
    };
    Checked { run, records: vec![record] }
}
