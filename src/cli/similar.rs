//! `similar`: the submissions of a finished run that are unusually alike.

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::Exit;
use super::shared::{PlainFormat, print};
use crate::report;
use crate::store::Results;

/// List the pairs of submissions that are unusually alike
#[derive(clap::Args)]
#[command(after_help = "Example:
  gradewright similar gradewright-results

Likeness is not proof of copying. The report shows each pair side by side.")]
pub struct Args {
    /// The results folder of `grade`
    results: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,
}

pub fn run(args: Args) -> Result<Exit> {
    let results = Results::open(&args.results)?.with_similar_pairs()?;
    print(|out| match args.format {
        PlainFormat::Text => report::print_similar(&results, &args.results, out),
        PlainFormat::Json => report::print_json(&json!({"schema": 1, "pairs": results.similar}), out),
    })?;
    Ok(Exit::Success)
}
