//! `verify`: proves that an exercise grades correctly.

use anyhow::{Result, bail};
use serde_json::json;

use super::Exit;
use super::shared::{PlainFormat, Running, print_line, warn};
use crate::course::{Assignment, Choices};
use crate::exercise::Exercise;
use crate::grading::Options;
use crate::grading::verify::{self, Check, CheckStatus};
use crate::language::Toolchains;
use crate::{files, text};

/// Prove that an exercise grades correctly, before the class sees it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gradewright verify hw8 --write")]
pub struct Args {
    /// A built-in exercise, or a folder with an exercise.toml or assignment.toml
    exercise: String,
    /// First write each fixture's .out file from the reference
    #[arg(long)]
    write: bool,
    #[arg(long, value_enum, default_value_t)]
    format: PlainFormat,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut assignment = Assignment::load(&args.exercise, &args.choices)?;
    let toolchains = args.running.toolchains(&assignment, &[])?;
    if args.write {
        if assignment.exercises.iter().all(|exercise| exercise.path.is_none()) {
            bail!(
                "a built-in exercise cannot be changed. Make your own from it with `gradewright init {} DIR`",
                args.exercise
            );
        }
        for exercise in assignment.exercises {
            write_outputs(exercise, &toolchains)?;
        }
        assignment = Assignment::load(&args.exercise, &args.choices)?;
    }
    let options = Options { start: args.running.start(), shrink: false, slips: false };
    let jobs = args.running.jobs(&assignment);
    let mut verified = Vec::new();
    for exercise in assignment.exercises {
        let name = exercise.name.clone();
        let checks = verify::verify(exercise, &toolchains, options, jobs)?;
        if args.format != PlainFormat::Json {
            print_line(&in_words(&name, &checks))?;
        }
        verified.push((name, checks));
    }
    let exit = exit(verified.iter().flat_map(|(_, checks)| checks));
    if args.format == PlainFormat::Json {
        let exercises: Vec<_> =
            verified.iter().map(|(name, checks)| json!({"name": name, "findings": checks})).collect();
        print_line(&format!(
            "{:#}",
            json!({"schema": 1, "holds": exit == Exit::Success, "exercises": exercises})
        ))?;
    }
    Ok(exit)
}

fn write_outputs(exercise: Exercise, toolchains: &Toolchains) -> Result<()> {
    let Some(folder) = exercise.path.clone() else { return Ok(()) };
    let (exercise, outputs) = verify::fresh_outputs(exercise, toolchains)?;
    for (path, output) in outputs {
        if exercise.own.get(&path) != Some(output.as_bytes()) {
            files::write(&folder.join(&path), output)?;
            warn(&format!("Wrote {}", folder.join(&path).display()));
        }
    }
    Ok(())
}

fn exit<'a>(checks: impl Iterator<Item = &'a Check> + Clone) -> Exit {
    let has = |status| checks.clone().any(|check| check.status == status);
    match (has(CheckStatus::Fails), has(CheckStatus::NotJudged)) {
        (true, _) => Exit::MarksLost,
        (false, true) => Exit::NotJudged,
        (false, false) => Exit::Success,
    }
}

/// Faults last, where the eye ends.
fn in_words(name: &str, checks: &[Check]) -> String {
    let marks = [
        (CheckStatus::Holds, '✓'),
        (CheckStatus::Skipped, '-'),
        (CheckStatus::Warns, '!'),
        (CheckStatus::NotJudged, '?'),
        (CheckStatus::Fails, '✗'),
    ];
    let lines = marks.into_iter().flat_map(|(status, mark)| {
        checks
            .iter()
            .filter(move |check| check.status == status)
            .map(move |check| format!("{mark} {}\n", check.message))
    });
    let verdict = match exit(checks.iter()) {
        Exit::Success => "holds".to_owned(),
        Exit::NotJudged => "could not be checked in full".to_owned(),
        _ => format!(
            "does not hold: {}",
            text::count(checks.iter().filter(|check| check.status == CheckStatus::Fails).count(), "fault")
        ),
    };
    format!("{}{name} {verdict}.", lines.collect::<String>())
}
