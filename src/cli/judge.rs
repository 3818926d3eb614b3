//! `judge`: the verdict on a saved output.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::shared::{Running, print};
use super::{Exit, solve};
use crate::course::{Assignment, Choices};
use crate::exercise::{Exercise, read_input};
use crate::grading;
use crate::language::Toolchains;
use crate::model::{Case, Outcome, VerdictKind};
use crate::report::{self, Format};

/// Judge a saved output, without running the program that printed it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gradewright judge maze my-maze.txt my-output.txt")]
pub struct Args {
    /// A built-in exercise, or a folder with an exercise.toml
    exercise: String,
    /// The file that the program was given
    input: PathBuf,
    /// The file with what it printed, or - for standard input
    output: PathBuf,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten, next_help_heading = "For the exercise's own programs")]
    running: Running,
}

/// A case made of a user's own input file.
pub fn own_case(exercise: &Exercise, file: &std::path::Path, toolchains: &Toolchains) -> Result<Case> {
    let (bytes, shown) = solve::read(file)?;
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let make = || {
        let mut case = exercise.case(&name, exercise.normalize(&read_input(&bytes)?)?)?;
        let known = exercise
            .cases
            .iter()
            .find(|known| known.input == case.input && !exercise.unanswered.contains(&known.name));
        if let Some(known) = known {
            (case.expected, case.empty_answer) = (known.expected.clone(), known.empty_answer);
            case.call.clone_from(&known.call);
        } else if exercise.compiled_reference().is_none()
            && (exercise.programs.reference.is_some() || exercise.programs.checker.is_none())
        {
            if exercise.programs.reference.is_none() {
                anyhow::bail!(
                    "the answer to this input is not known, since the exercise's reference is not here. Run \
                     your program on it yourself"
                );
            }
            let answer = grading::reference_answers(exercise, &[&case], toolchains)?.remove(0);
            answer.give_to(&mut case, exercise);
        }
        anyhow::Ok(case)
    };
    make().context(shown)
}

pub fn run(args: Args) -> Result<Exit> {
    let assignment = Assignment::load(&args.exercise, &args.choices)?;
    let toolchains = args.running.toolchains(&assignment, &[])?;
    let exercise = assignment.into_only()?;
    let case = own_case(&exercise, &args.input, &toolchains)?;
    let printed = crate::text::decode_output(&solve::read(&args.output)?.0).into_owned();
    let outcome = Outcome::of_output(printed.trim_start_matches('\u{feff}').into());
    let contract = exercise.task.usual_contract();
    let verdict =
        grading::judge_for(&exercise, &toolchains).judge(&[(&case, &outcome)], contract).verdicts.remove(0);
    let exit = match verdict.kind {
        VerdictKind::Pass => Exit::Success,
        VerdictKind::Undecided | VerdictKind::GraderError => Exit::NotJudged,
        _ => Exit::MarksLost,
    };
    let result = grading::case_result(&exercise, contract, (&case, &outcome), verdict, false);
    print(|out| report::print_case(args.format, &exercise.name, &result, out))?;
    Ok(exit)
}
