//! Running an author's generator and reference, which make an exercise whole.

use anyhow::{Context, Result, anyhow, bail};

use super::execution::{Execution, Recipe};
use super::tool::{build_tool, explain_build_error};
use crate::contract::{AnswerSource, Instance, Shape};
use crate::exercise::Exercise;
use crate::judge::{answer_of, failure};
use crate::language::{Start, Toolchains};
use crate::model::{Case, Ending, Expected, Outcome, Value};
use crate::puzzle::SeededRng;
use crate::submission::choose;
use crate::text;

/// How many inputs a generator makes from each seed, unless `hidden_cases` says.
const GENERATED: usize = 3;

/// The exercise with its generated cases, and with the expected outputs that are not on file.
pub fn complete(exercise: Exercise, toolchains: &Toolchains) -> Result<Exercise> {
    let context = format!("the exercise {}", exercise.name);
    let exercise = with_generated_cases(exercise, toolchains).context(context.clone())?;
    let can_be_judged = exercise.programs.reference.is_some() || exercise.programs.checker.is_some();
    if !exercise.unanswered.is_empty() && !can_be_judged {
        bail!(
            "{context} has no expected output for its generated cases. Name a solution with \
             reference = \"FILE\""
        );
    }
    with_reference_answers(exercise, toolchains).context(context)
}

fn with_generated_cases(mut exercise: Exercise, toolchains: &Toolchains) -> Result<Exercise> {
    let Some(files) = &exercise.programs.generator else { return Ok(exercise) };
    let mut generator = build_tool(files, &exercise, toolchains)
        .map_err(|build_error| anyhow!("its generator {}", explain_build_error(&build_error)))?;
    let mut generated = Vec::new();
    for seeding in exercise.seedings() {
        let mut rng = SeededRng::new(&seeding.seed);
        let mut inputs = Vec::new();
        for _ in 0..seeding.count.unwrap_or(GENERATED) {
            let seed = Instance::Text(format!("{}\n", rng.below(1 << 31)));
            let outcome = generator.run(&seed, Start::Cold)?;
            let printed = output_of(&outcome, &exercise).map_err(|cause| anyhow!("its generator {cause}"))?;
            inputs.push(exercise.normalize(&printed).context("its generator printed a bad input")?);
        }
        generated.push((inputs, seeding));
    }
    exercise.add_generated(generated)?;
    Ok(exercise)
}

/// Without a reference, the checker judges the unanswered cases by their input alone.
fn with_reference_answers(mut exercise: Exercise, toolchains: &Toolchains) -> Result<Exercise> {
    let unanswered = std::mem::take(&mut exercise.unanswered);
    if unanswered.is_empty() || exercise.programs.reference.is_none() {
        return Ok(exercise);
    }
    let mut cases = std::mem::take(&mut exercise.cases);
    let open: Vec<&mut Case> = cases.iter_mut().filter(|case| unanswered.contains(&case.name)).collect();
    let inputs: Vec<&Case> = open.iter().map(|case| &**case).collect();
    let answers = reference_answers(&exercise, &inputs, toolchains)?;
    for (case, answer) in open.into_iter().zip(answers) {
        answer.give_to(case, &exercise);
    }
    exercise.cases = cases;
    Ok(exercise)
}

/// What the author's reference gives for one case.
pub enum ReferenceAnswer {
    Output(String),
    /// Only in a function exercise.
    Call(Expected),
}

impl ReferenceAnswer {
    pub fn give_to(self, case: &mut Case, exercise: &Exercise) {
        match self {
            Self::Output(output) => exercise.answer(case, output),
            Self::Call(expected) => exercise.expect(case, expected),
        }
    }

    pub fn into_text(self) -> String {
        match self {
            Self::Output(output) => output,
            Self::Call(expected) => expected.as_output(),
        }
    }

    /// A `.out` file cannot say that the order is free.
    pub fn can_be_saved(&self) -> bool {
        !matches!(self, Self::Call(Expected::Returns(value)) if value.has(Value::is_set))
    }
}

/// The answer that the author's reference gives to each case, as text.
pub fn reference_outputs(
    exercise: &Exercise,
    cases: &[&Case],
    toolchains: &Toolchains,
) -> Result<Vec<String>> {
    let answers = reference_answers(exercise, cases, toolchains)?;
    Ok(answers.into_iter().map(ReferenceAnswer::into_text).collect())
}

pub fn reference_answers(
    exercise: &Exercise,
    cases: &[&Case],
    toolchains: &Toolchains,
) -> Result<Vec<ReferenceAnswer>> {
    let files = exercise.programs.reference.as_deref();
    let files = files.context("it has no reference solution. Name one with reference = \"FILE\"")?;
    let task = exercise.task_for_reference();
    let unbuilt = |build_error| anyhow!("its reference {}", explain_build_error(&build_error));
    let program = choose(files, &task).map_err(unbuilt)?;
    let recipe = Recipe { program: &program, task: &task, exercise, toolchains, start: Start::Cold };
    let mut execution = Execution::build(recipe).map_err(unbuilt)?;
    let outcomes: Vec<Outcome> =
        cases.iter().map(|case| execution.run(case, Start::Cold)).collect::<Result<_, _>>()?;

    let contract = &program.contract;
    let source = AnswerSource::settle(contract, exercise.shape(), &outcomes.iter().collect::<Vec<_>>());
    let output = |(case, outcome): (&&Case, &Outcome)| {
        if case.should_raise() {
            return Ok(ReferenceAnswer::Call(Expected::Raises));
        }
        let printed = output_of(outcome, exercise);
        let printed = printed.map_err(|cause| anyhow!("on the case {}, its reference {cause}", case.name))?;
        let Some(answer) = answer_of(&source, exercise, contract, case, outcome) else {
            return Ok(ReferenceAnswer::Output(printed));
        };
        if exercise.shape() != Shape::Value {
            return Ok(ReferenceAnswer::Output(answer.as_output(contract, exercise.shape())));
        }
        if answer.value.has(|part| matches!(part, Value::Other(_))) && exercise.programs.checker.is_none() {
            bail!(
                "on the case {}, its reference {}, which cannot be compared. Use numbers, text, lists, \
                 sets or maps",
                case.name,
                answer.described()
            );
        }
        Ok(ReferenceAnswer::Call(Expected::Returns(answer.value)))
    };
    cases.iter().zip(&outcomes).map(output).collect()
}

fn output_of(outcome: &Outcome, exercise: &Exercise) -> Result<String, String> {
    match outcome.ending {
        Ending::Finished(0) => Ok(text::decode(&outcome.stdout)),
        _ => Err(failure(outcome, exercise.task.limits)),
    }
}
