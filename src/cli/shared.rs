//! Flags and steps that several commands have in common.

use std::io::{self, BufWriter, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::course::{Assignment, Choices};
use crate::exercise::Exercise;
use crate::language::{Start, Toolchains};
use crate::model::SandboxLevel;
use crate::report::{LogSyntax, escaped};
use crate::text::quoted;
use crate::{grading, sandbox, text};

/// For a command that prints no records.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum PlainFormat {
    #[default]
    Text,
    Json,
}

/// The assignment with every case and answer that its authors' programs supply.
pub fn complete(mut assignment: Assignment, toolchains: &Toolchains) -> Result<Assignment> {
    let completed = assignment.exercises.into_iter().map(|exercise| grading::complete(exercise, toolchains));
    assignment.exercises = completed.collect::<Result<_>>()?;
    Ok(assignment)
}

#[derive(Debug, Clone, Default, clap::Args)]
pub struct Running {
    /// How many submissions to run at once [default: the cores and memory that are free]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    /// Start a fresh process for each case. Slower, and the marks are the same
    #[arg(long)]
    pub cold: bool,
    /// Run everything again, even what has not changed
    #[arg(long)]
    pub no_cache: bool,
    /// Run programs with limits only. They can then read and change all that you can
    #[arg(long)]
    pub no_sandbox: bool,
}

impl Running {
    pub fn start(&self) -> Start {
        if self.cold { Start::Cold } else { Start::Warm }
    }

    pub fn jobs(&self, assignment: &Assignment) -> usize {
        let memory = assignment.exercises.iter().map(|exercise| exercise.task.limits.memory_mb).max();
        self.jobs.map_or_else(|| grading::usual_jobs(memory.unwrap_or_default()), NonZeroUsize::get)
    }

    /// The assignment with every case, after running the author's generator and reference if that takes it.
    pub fn load(&self, exercise: &str, choices: &Choices) -> Result<Assignment> {
        let assignment = Assignment::load(exercise, choices)?;
        if assignment.exercises.iter().any(Exercise::is_incomplete) {
            let toolchains = self.toolchains(&assignment, &[])?;
            return complete(assignment, &toolchains);
        }
        Ok(assignment)
    }

    /// At the best sandbox level, with the assignment's folders and `private` out of every program's sight.
    pub fn toolchains(&self, assignment: &Assignment, private: &[&Path]) -> Result<Toolchains> {
        let level = if self.no_sandbox { SandboxLevel::None } else { sandbox::available()?.level };
        let hidden: Vec<PathBuf> = assignment
            .folders()
            .chain(private.iter().copied())
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        Ok(Toolchains::new(level, hidden))
    }
}

/// Catches `gradewright check findpath.py maze`.
pub fn refuse_swapped(command: &str, exercise: &str, path: &Path) -> Result<()> {
    let second = path.display().to_string();
    if !Assignment::exists(exercise) && Assignment::exists(&second) && Path::new(exercise).exists() {
        anyhow::bail!(
            "the exercise comes first. Did you mean `gradewright {command} {} {}`?",
            quoted(&second),
            quoted(exercise)
        );
    }
    Ok(())
}

/// Writes to standard output. A reader that stops early, as `head` does, is no error.
pub fn print(write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, anstream::stdout().lock());
    let is_closed = |cause: &(dyn std::error::Error + 'static)| {
        let kind = cause.downcast_ref::<io::Error>().map(io::Error::kind);
        kind.or_else(|| cause.downcast_ref::<serde_json::Error>()?.io_error_kind())
            == Some(io::ErrorKind::BrokenPipe)
    };
    match write(&mut out).and_then(|()| Ok(out.flush()?)) {
        Err(error) if error.chain().any(is_closed) => Ok(()),
        result => result,
    }
}

/// Prints a line of plain text.
pub fn print_line(line: &str) -> Result<()> {
    print(|out| Ok(writeln!(out, "{}", escaped(&text::visible(line), LogSyntax::Text))?))
}

/// Progress, warnings and errors go to standard error.
pub fn warn(line: &str) {
    let line = escaped(&text::visible(line), LogSyntax::Text);
    let _ = writeln!(io::stderr(), "{line}");
}
