//! The command line. One file a command: arguments in, exit code out.

mod completions;
mod doctor;
mod export;
mod gradebook;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Exit codes are part of the interface.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// Full marks, the exercise holds, or everyone who handed in was graded.
    Success = 0,
    /// Marks were lost, or the exercise does not hold.
    MarksLost = 1,
    /// Bad arguments, settings or input files. Any `Err` from a command ends this way.
    BadInput = 2,
    /// Could not judge, or someone has no mark yet.
    NotJudged = 3,
}

#[derive(Parser)]
#[command(name = "gradewright", version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Gradebook(gradebook::Args),
    Solve(solve::Args),
    Export(export::Args),
    Doctor(doctor::Args),
    Completions(completions::Args),
}

pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Gradebook(args) => gradebook::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Export(args) => export::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Completions(args) => completions::run(args),
    };
    let exit = result.unwrap_or_else(|error| {
        anstream::eprintln!("error: {}", crate::text::visible(&format!("{error:#}")));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
