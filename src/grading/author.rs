//! Running an author's generator and reference, which make an exercise whole.

use anyhow::{Context, Result, anyhow, bail};

use super::sitting::Sitting;
use crate::exercise::{Exercise, Task};
use crate::judge::{build_tool, explain_unfit, failure};
use crate::language::{Start, Workshop, choose};
use crate::model::{Ending, Outcome};
use crate::puzzle::Dice;
use crate::text;

/// How many inputs a generator makes from each seed.
const GENERATED: usize = 3;

/// Adds the generated cases and the expected outputs that are not on file.
pub fn complete(exercise: &mut Exercise, workshop: &Workshop) -> Result<()> {
    let context = format!("the exercise {}", exercise.name);
    generate(exercise, workshop).context(context.clone())?;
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
    let outputs = reference_outputs(exercise, &inputs, workshop).context(context)?;
    open.iter_mut().zip(outputs).for_each(|(case, output)| exercise.answer(case, output));
    exercise.cases = cases;
    Ok(())
}

fn generate(exercise: &mut Exercise, workshop: &Workshop) -> Result<()> {
    let Some(files) = &exercise.programs.generator else { return Ok(()) };
    let mut runner = build_tool(files, exercise, workshop)
        .map_err(|unfit| anyhow!("its generator {}", explain_unfit(&unfit)))?;
    let mut generated = Vec::new();
    for seeding in exercise.seedings() {
        let mut dice = Dice::new(&seeding.seed);
        let mut input = || {
            let outcome = runner.run(&format!("{}\n", dice.below(1 << 31)), Start::Cold)?;
            exercise
                .tidy(&output_of(&outcome, exercise).map_err(|cause| anyhow!("its generator {cause}"))?)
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
    workshop: &Workshop,
) -> Result<Vec<String>> {
    let files = exercise
        .programs
        .reference
        .as_deref()
        .context("it has no reference solution. Name one with reference = \"FILE\"")?;
    let task = Task { form: None, ..exercise.task_in_any_language() };
    let unfit = |unfit| anyhow!("its reference {}", explain_unfit(&unfit));
    let program = choose(files, &task).map_err(unfit)?;
    let mut runner =
        Sitting::build(&program, &task, exercise.puzzle(), workshop, Start::Cold).map_err(unfit)?.runner;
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
