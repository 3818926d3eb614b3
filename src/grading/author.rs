//! Running an author's generator and reference, which make an exercise whole.

use anyhow::{Context, Result, anyhow, bail};

use super::execution::Execution;
use super::tool::{build_tool, explain_build_error};
use crate::exercise::{Exercise, Task};
use crate::judge::failure;
use crate::language::{Start, Toolchains};
use crate::model::{Ending, Outcome};
use crate::puzzle::SeededRng;
use crate::submission::choose;
use crate::text;

/// How many inputs a generator makes from each seed.
const GENERATED: usize = 3;

/// Adds the generated cases and the expected outputs that are not on file.
pub fn complete(exercise: &mut Exercise, toolchains: &Toolchains) -> Result<()> {
    let context = format!("the exercise {}", exercise.name);
    generate(exercise, toolchains).context(context.clone())?;
    let unanswered = std::mem::take(&mut exercise.unanswered);
    if unanswered.is_empty() || exercise.programs.reference.is_none() {
        if exercise.programs.checker.is_none() && !unanswered.is_empty() {
            bail!(
                "{context} has no expected output for its generated cases. Name a solution with reference = \"FILE\""
            );
        }
        return Ok(());
    }
    let mut cases = std::mem::take(&mut exercise.cases);
    let mut open: Vec<_> = cases.iter_mut().filter(|case| unanswered.contains(&case.name)).collect();
    let inputs: Vec<_> = open.iter().map(|case| (case.name.as_str(), case.input.as_str())).collect();
    let outputs = reference_outputs(exercise, &inputs, toolchains).context(context)?;
    open.iter_mut().zip(outputs).for_each(|(case, output)| exercise.answer(case, output));
    exercise.cases = cases;
    Ok(())
}

fn generate(exercise: &mut Exercise, toolchains: &Toolchains) -> Result<()> {
    let Some(files) = &exercise.programs.generator else { return Ok(()) };
    let mut runner = build_tool(files, exercise, toolchains)
        .map_err(|build_error| anyhow!("its generator {}", explain_build_error(&build_error)))?;
    let mut generated = Vec::new();
    for seeding in exercise.seedings() {
        let mut rng = SeededRng::new(&seeding.seed);
        let mut input = || {
            let outcome = runner.run(&format!("{}\n", rng.below(1 << 31)), Start::Cold)?;
            exercise
                .normalize(&output_of(&outcome, exercise).map_err(|cause| anyhow!("its generator {cause}"))?)
                .context("its generator printed a bad input")
        };
        generated.push(((0..GENERATED).map(|_| input()).collect::<Result<_>>()?, seeding));
    }
    exercise.add_generated(generated)
}

/// What the author's reference prints for each input, given with its name.
pub fn reference_outputs(
    exercise: &Exercise,
    inputs: &[(&str, &str)],
    toolchains: &Toolchains,
) -> Result<Vec<String>> {
    let files = exercise
        .programs
        .reference
        .as_deref()
        .context("it has no reference solution. Name one with reference = \"FILE\"")?;
    let task = Task { form: None, ..exercise.task_in_any_language() };
    let build_error = |build_error| anyhow!("its reference {}", explain_build_error(&build_error));
    let program = choose(files, &task).map_err(build_error)?;
    let mut runner = Execution::build(&program, &task, exercise.puzzle(), toolchains, Start::Cold)
        .map_err(build_error)?
        .runner;
    let output = |(name, input): &(&str, &str)| {
        output_of(&runner.run(input, Start::Cold)?, exercise)
            .map_err(|cause| anyhow!("on the case {name}, its reference {cause}"))
    };
    inputs.iter().map(output).collect()
}

fn output_of(outcome: &Outcome, exercise: &Exercise) -> Result<String, String> {
    match outcome.ending {
        Ending::Finished(0) => Ok(text::decode(&outcome.stdout)),
        _ => Err(failure(outcome, exercise.task.limits)),
    }
}
