//! The saved outputs of an exercise's fixtures, held against what its reference prints now.

use anyhow::{Result, bail};

use super::{Check, CheckStatus};
use crate::exercise::{Compare, Exercise, read_input};
use crate::grading::{complete, judge_for, reference_answers, reference_outputs};
use crate::judge::attempt;
use crate::language::Toolchains;
use crate::model::{Case, Outcome, VerdictKind};
use crate::text;

/// The completed exercise, and the path and text of each `.out` file as the reference would write it now.
pub fn fresh_outputs(
    exercise: Exercise,
    toolchains: &Toolchains,
) -> Result<(Exercise, Vec<(String, String)>)> {
    refuse_added_newline(&exercise, toolchains)?;
    let exercise = complete(exercise, toolchains)?;
    let outputs = output_files(&exercise, toolchains)?;
    Ok((exercise, outputs))
}

fn output_files(exercise: &Exercise, toolchains: &Toolchains) -> Result<Vec<(String, String)>> {
    let (cases, fixtures): (Vec<&Case>, Vec<_>) = exercise.own_fixtures().into_iter().unzip();
    let outputs: Vec<Option<String>> = if exercise.programs.reference.is_some() {
        let answers = reference_answers(exercise, &cases, toolchains)?;
        answers.into_iter().map(|answer| answer.can_be_saved().then(|| answer.into_text())).collect()
    } else if exercise.kind.is_some() {
        let solved = |case: &&Case| Ok(Some(exercise.case(&case.name, case.input.clone())?.expected));
        cases.iter().map(solved).collect::<Result<_>>()?
    } else {
        Vec::new()
    };
    Ok(fixtures
        .iter()
        .zip(outputs)
        .filter_map(|(fixture, output)| Some((fixture.output_path(), output?)))
        .collect())
}

/// Fails if the reference is right on a fixture as it is saved, and wrong once it has a last newline.
fn refuse_added_newline(exercise: &Exercise, toolchains: &Toolchains) -> Result<()> {
    if !exercise.adds_newlines_unasked() || exercise.programs.reference.is_none() {
        return Ok(());
    }
    let (mut fixtures, mut padded, mut exact) = (Vec::new(), Vec::new(), Vec::new());
    for (case, fixture) in exercise.own_fixtures() {
        let input = read_input(fixture.bytes)?;
        if input != case.input {
            exact.push(Case { input, ..case.clone() });
            padded.push(case);
            fixtures.push(fixture);
        }
    }
    if fixtures.is_empty() {
        return Ok(());
    }
    let saved: Vec<Option<String>> = fixtures.iter().map(|fixture| fixture.saved_output()).collect();
    let are_right = |cases: &[&Case]| -> Vec<bool> {
        let outputs = reference_outputs(exercise, cases, toolchains).ok();
        let is_right = |(index, saved): (usize, &Option<String>)| {
            let fresh = outputs.as_ref().map(|outputs| &outputs[index]);
            fresh.is_some_and(|fresh| saved.as_ref().is_none_or(|saved| is_same(exercise, saved, fresh)))
        };
        saved.iter().enumerate().map(is_right).collect()
    };
    let with_newline = are_right(&padded);
    if !with_newline.contains(&false) {
        return Ok(());
    }
    let as_saved = are_right(&exact.iter().collect::<Vec<_>>());
    if let Some(index) = (0..fixtures.len()).find(|&index| as_saved[index] && !with_newline[index]) {
        bail!(
            "{} has no last newline, and the reference fails once one is added. Put exact_input = true in \
             exercise.toml, so that programs get each input as it is saved",
            fixtures[index].path
        );
    }
    Ok(())
}

fn is_same(exercise: &Exercise, saved: &str, fresh: &str) -> bool {
    if exercise.is_function_exercise() {
        return exercise.read_expected(saved) == exercise.read_expected(fresh);
    }
    saved.trim_end_matches('\n') == fresh.trim_end_matches('\n')
}

/// An `.out` that the reference itself would fail on must not cost a class its marks.
pub fn refuse_stale_outputs(exercise: &Exercise, toolchains: &Toolchains) -> Result<()> {
    let (Some(folder), false) = (&exercise.path, exercise.compare == Compare::Rules) else { return Ok(()) };
    let mut saved = exercise.own_fixtures();
    saved.retain(|(case, fixture)| fixture.saved_output().is_some() && !case.should_raise());
    let cases: Vec<&Case> = saved.iter().map(|(case, _)| *case).collect();
    let contract = exercise.task.usual_contract();
    let verdicts = if let Some(puzzle) = exercise.compiled_reference() {
        // An instructor may word the answers differently, as long as they are right.
        let printed: Vec<Outcome> =
            cases.iter().map(|case| Outcome::of_output(case.expected.clone().into())).collect();
        let attempts: Vec<_> =
            cases.iter().zip(&printed).map(|(case, printed)| attempt(&case.input, printed)).collect();
        puzzle.judge(&attempts, contract, &exercise.wordings).verdicts
    } else if !cases.is_empty()
        && let Ok(fresh) = reference_outputs(exercise, &cases, toolchains)
    {
        let fresh: Vec<Outcome> = fresh.into_iter().map(|output| Outcome::of_output(output.into())).collect();
        let tried: Vec<_> = cases.iter().copied().zip(&fresh).collect();
        judge_for(exercise, toolchains).judge(&tried, contract).verdicts
    } else {
        // The files are there so that grading needs neither the reference nor its compiler.
        return refuse_added_newline(exercise, toolchains);
    };
    if let Some(stale) = verdicts.iter().position(|verdict| verdict.kind == VerdictKind::WrongAnswer) {
        refuse_added_newline(exercise, toolchains)?;
        bail!(
            "{} is not the answer to its input. Rewrite it with `gradewright verify {} --write`",
            folder.join(saved[stale].1.output_path()).display(),
            text::quoted(&folder.display().to_string())
        );
    }
    Ok(())
}

pub fn are_current(exercise: &Exercise, outputs: &[(String, String)]) -> Vec<Check> {
    if exercise.programs.reference.is_none() && exercise.kind.is_none() {
        let message = "there is no `reference`, so the expected answers were not checked against one";
        return vec![Check::new("fixtures", CheckStatus::Skipped, message)];
    }
    let mut faults = Vec::new();
    for (path, fresh) in outputs {
        if exercise.own.get(path).is_some_and(|saved| !is_same(exercise, &text::decode(saved), fresh)) {
            faults.push(format!(
                "{path} is stale: it is not what the reference prints. Rewrite it with \
                 `gradewright verify --write`"
            ));
        }
    }
    let cases = text::count(exercise.cases.len(), "case");
    Check::all("fixtures", faults, &format!("every input is well formed, and no .out is stale ({cases})"))
}
