//! `show`: an exercise's statement.

use anyhow::Result;
use serde_json::json;

use super::Exit;
use super::shared::{PlainFormat, Running, print_line};
use crate::course::Choices;
use crate::exercise::Exercise;
use crate::model::Case;

/// Print an exercise's task, as its settings make it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gradewright show blobs --set puzzle.connectivity=8")]
pub struct Args {
    /// A built-in exercise, or a folder with an exercise.toml or assignment.toml
    exercise: String,
    /// text, or json, which also has the public cases
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten, next_help_heading = "For the exercise's own programs")]
    running: Running,
}

pub fn run(args: Args) -> Result<Exit> {
    let exercises = args.running.load(&args.exercise, &args.choices)?.exercises;
    if args.format == PlainFormat::Json {
        let describe = |exercise: &Exercise| {
            let public = exercise.cases.iter().filter(|case| !case.hidden);
            let describe_case = |case: &Case| {
                let input = exercise.fixture_text(case);
                json!({"name": case.name, "weight": case.weight, "input": input, "expected": case.expected})
            };
            json!({
                "name": exercise.name,
                "title": exercise.title,
                "points": exercise.points,
                "statement": exercise.statement(),
                "cases": public.map(describe_case).collect::<Vec<_>>(),
            })
        };
        print_line(&format!(
            "{:#}",
            json!({"schema": 1, "exercises": exercises.iter().map(describe).collect::<Vec<_>>()})
        ))?;
    } else {
        print_line(exercises.iter().map(Exercise::statement).collect::<Vec<_>>().join("\n").trim_end())?;
    }
    Ok(Exit::Success)
}
