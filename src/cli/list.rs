//! `list`: the built-in exercises.

use anyhow::Result;
use serde_json::json;

use super::Exit;
use super::shared::{PlainFormat, print_line};
use crate::course::{Assignment, Choices};
use crate::exercise::builtin_names;
use crate::text;

/// List the built-in exercises
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gradewright list")]
pub struct Args {
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,
}

pub fn run(args: Args) -> Result<Exit> {
    let exercises = builtin_names()
        .into_iter()
        .map(|name| Assignment::load(&name, &Choices::default())?.into_only())
        .collect::<Result<Vec<_>>>()?;
    if args.format == PlainFormat::Json {
        let rows = exercises
            .iter()
            .map(|one| json!({"name": one.name, "title": one.title, "cases": one.cases.len()}));
        print_line(&format!("{:#}", json!({"schema": 1, "exercises": rows.collect::<Vec<_>>()})))?;
        return Ok(Exit::Success);
    }
    for exercise in &exercises {
        print_line(&format!(
            "{:<10} {:<30} {}",
            exercise.name,
            exercise.title,
            text::count(exercise.cases.len(), "case")
        ))?;
    }
    print_line(
        "\nRead one with `gradewright show NAME`, or start on it with `gradewright new NAME --lang python`.",
    )?;
    Ok(Exit::Success)
}
