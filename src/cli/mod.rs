//! The command line. One file a command: arguments in, exit code out.

mod check;
mod completions;
mod demo;
mod doctor;
mod export;
mod grade;
mod gradebook;
mod init;
mod judge;
mod list;
mod merge;
mod new;
mod publish;
mod review;
mod schema;
mod shared;
mod show;
mod similar;
mod solve;
mod verify;
mod watch;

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
#[command(after_help = "Examples:
  gradewright demo                          see it grade a sample class
  gradewright check maze findpath.py        check your own work
  gradewright grade maze submissions.zip    grade a class")]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Args),
    List(list::Args),
    Show(show::Args),
    New(new::Args),
    Check(check::Args),
    Grade(grade::Args),
    Review(review::Args),
    Gradebook(gradebook::Args),
    Similar(similar::Args),
    Merge(merge::Args),
    Solve(solve::Args),
    Judge(judge::Args),
    Init(init::Args),
    Verify(verify::Args),
    Export(export::Args),
    Schema(schema::Args),
    Doctor(doctor::Args),
    Completions(completions::Args),
}

pub fn run() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Demo(args) => demo::run(args),
        Command::List(args) => list::run(args),
        Command::Show(args) => show::run(args),
        Command::New(args) => new::run(args),
        Command::Check(args) => check::run(args),
        Command::Grade(args) => grade::run(args),
        Command::Review(args) => review::run(args),
        Command::Gradebook(args) => gradebook::run(args),
        Command::Similar(args) => similar::run(args),
        Command::Merge(args) => merge::run(args),
        Command::Solve(args) => solve::run(args),
        Command::Judge(args) => judge::run(args),
        Command::Init(args) => init::run(args),
        Command::Verify(args) => verify::run(args),
        Command::Export(args) => export::run(args),
        Command::Schema(args) => schema::run(args),
        Command::Doctor(args) => doctor::run(args),
        Command::Completions(args) => completions::run(args),
    };
    let exit = result.unwrap_or_else(|error| {
        shared::warn(&format!("error: {error:#}"));
        Exit::BadInput
    });
    ExitCode::from(exit as u8)
}
