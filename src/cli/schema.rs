//! `schema`: JSON Schemas, made from the types that read and write the files.

use anyhow::Result;

use super::Exit;
use super::shared::print_line;
use crate::course::AssignmentSettings;
use crate::exercise::Settings;
use crate::report;

/// Print the JSON Schema of a settings file or of the results
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gradewright schema exercise > exercise.schema.json")]
pub struct Args {
    of: Subject,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Subject {
    /// exercise.toml
    Exercise,
    /// assignment.toml
    Assignment,
    /// results.json, and what --format json prints
    Results,
}

impl Subject {
    pub fn schema(self) -> String {
        let schema = match self {
            Self::Exercise => schemars::schema_for!(Settings),
            Self::Assignment => schemars::schema_for!(AssignmentSettings),
            Self::Results => report::results_schema(),
        };
        format!("{:#}", schema.as_value())
    }
}

pub fn run(args: Args) -> Result<Exit> {
    print_line(&args.of.schema())?;
    Ok(Exit::Success)
}
