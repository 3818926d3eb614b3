//! What `verify` asks of the cases themselves.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{Check, CheckStatus};
use crate::exercise::{Compare, Exercise};
use crate::grading::tool::build_tool;
use crate::grading::{judge_for, reference_outputs, score};
use crate::judge::attempt;
use crate::language::Toolchains;
use crate::model::{Case, FileBytes, Form, Language, Outcome, Verdict, VerdictKind};
use crate::submission::choose;
use crate::text;

/// The most that a program which solves nothing may earn.
const SHORTCUT_SHARE: f64 = 0.25;

/// How deep each language's calls may go as it is installed, less a few for the caller.
const DEPTHS: [(Language, usize); 7] = [
    (Language::Matlab, 490),
    (Language::Python, 990),
    (Language::Java, 5_000),
    (Language::JavaScript, 5_000),
    (Language::Rust, 20_000),
    (Language::Cpp, 20_000),
    (Language::C, 20_000),
];

/// The `.out` file of each of the exercise's own fixtures, as the reference would write it now.
pub fn fresh_outputs(exercise: &Exercise, toolchains: &Toolchains) -> Result<Vec<(String, String)>> {
    let (paths, cases): (Vec<String>, Vec<&Case>) =
        exercise.cases.iter().filter_map(|case| Some((exercise.output_file(&case.name)?, case))).unzip();
    let outputs = if exercise.programs.reference.is_some() {
        reference_outputs(exercise, &cases, toolchains)?
    } else if exercise.kind.is_some() {
        cases
            .iter()
            .map(|case| Ok(exercise.case(&case.name, case.input.clone())?.expected))
            .collect::<Result<_>>()?
    } else {
        Vec::new()
    };
    Ok(paths.into_iter().zip(outputs).collect())
}

/// An `.out` that the reference itself would fail on must not cost a class its marks.
pub fn refuse_stale_outputs(exercise: &Exercise, toolchains: &Toolchains) -> Result<()> {
    let is_saved =
        |case: &&Case| exercise.output_file(&case.name).is_some_and(|path| exercise.own.get(&path).is_some());
    let (Some(folder), false) = (&exercise.path, exercise.compare == Compare::Rules) else { return Ok(()) };
    let cases: Vec<&Case> = exercise.cases.iter().filter(is_saved).collect();
    let verdicts = if let Some(puzzle) = exercise.compiled_reference() {
        // An instructor may word the answers differently, as long as they are right.
        let saved: Vec<Outcome> =
            cases.iter().map(|case| Outcome::of_output(case.expected.clone().into())).collect();
        puzzle
            .judge(
                &cases
                    .iter()
                    .zip(&saved)
                    .map(|(case, saved)| attempt(&case.input, saved))
                    .collect::<Vec<_>>(),
                exercise.task.usual_contract(),
            )
            .verdicts
    } else if !cases.is_empty()
        && let Ok(fresh) = reference_outputs(exercise, &cases, toolchains)
    {
        let fresh: Vec<Outcome> = fresh.into_iter().map(|output| Outcome::of_output(output.into())).collect();
        judge_for(exercise, toolchains)
            .judge(&cases.iter().copied().zip(&fresh).collect::<Vec<_>>(), exercise.task.usual_contract())
            .verdicts
    } else {
        // The files are there so that grading needs neither the reference nor its compiler.
        return Ok(());
    };
    let stale = cases.iter().zip(verdicts).find(|(_, verdict)| verdict.kind == VerdictKind::WrongAnswer);
    if let Some(path) = stale.and_then(|(case, _)| exercise.output_file(&case.name)) {
        let (path, folder) = (folder.join(path), text::quoted(&folder.display().to_string()));
        anyhow::bail!(
            "{} is not the answer to its input. Rewrite it with `gradewright verify {folder} --write`",
            path.display()
        );
    }
    Ok(())
}

pub fn are_current(exercise: &Exercise, outputs: &[(String, String)]) -> Vec<Check> {
    if exercise.programs.reference.is_none() && exercise.kind.is_none() {
        return vec![Check::new(
            "fixtures",
            CheckStatus::Skipped,
            "there is no `reference`, so the .out files were not checked",
        )];
    }
    let is_stale = |(path, fresh): &&(String, String)| {
        exercise
            .own
            .get(path)
            .is_some_and(|saved| text::decode(saved).trim_end_matches('\n') != fresh.trim_end_matches('\n'))
    };
    let faults = outputs.iter().filter(is_stale).map(|(path, _)| format!("{path} is stale: it is not what the reference prints. Rewrite it with `gradewright verify --write`"));
    Check::all(
        "fixtures",
        faults.collect(),
        &format!(
            "every input is well formed, and no .out is stale ({})",
            text::count(exercise.cases.len(), "case")
        ),
    )
}

pub fn catch_every_mistake(exercise: &Exercise) -> Vec<Check> {
    let Some(puzzle) = exercise.compiled_reference() else { return Vec::new() };
    let inputs: Vec<&str> =
        exercise.cases.iter().filter(|case| case.weight > 0.0).map(|case| case.input.as_str()).collect();
    let offer = |(mistake, input): (&str, String)| {
        format!(
            "no case catches the mistake {mistake}. Save this one as fixtures/{mistake}.in:\n{}",
            input.trim_end_matches('\n')
        )
    };
    Check::all(
        "mistakes",
        puzzle.surviving_mutants(&inputs).into_iter().map(offer).collect(),
        "every known mistake is caught by some case",
    )
}

pub fn resist_shortcuts(exercise: &Exercise, toolchains: &Toolchains) -> Vec<Check> {
    let cases = &exercise.cases;
    let mut weights: BTreeMap<&str, f64> = BTreeMap::new();
    cases.iter().for_each(|case| *weights.entry(&case.expected).or_default() += case.weight);
    let mut answers: Vec<(&str, f64)> = weights.into_iter().collect();
    answers.sort_by(|a, b| b.1.total_cmp(&a.1));
    // A checker costs a process for each case, so it gets only the likeliest constants.
    answers.truncate(if exercise.programs.checker.is_some() { 3 } else { 25 });
    let constants = answers.iter().map(|(answer, _)| {
        (format!("always prints \"{}\"", text::clip(&answer.trim().replace('\n', " "), 40)), Some(*answer))
    });

    let mut judge = judge_for(exercise, toolchains);
    let earnings = constants.chain([("echoes its input".to_owned(), None)]).map(|(what, constant)| {
        let outcomes: Vec<Outcome> =
            cases.iter().map(|case| Outcome::of_output(constant.unwrap_or(&case.input).into())).collect();
        let verdicts = judge
            .judge(&cases.iter().zip(&outcomes).collect::<Vec<_>>(), exercise.task.usual_contract())
            .verdicts;
        (
            what,
            score::share(
                cases,
                &verdicts.iter().map(Verdict::passed).collect::<Vec<_>>(),
                &exercise.all_or_nothing,
            )
            .earned,
        )
    });
    let best =
        earnings.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, share)| *share > SHORTCUT_SHARE + 1e-9);
    let fault = best.map(|(what, share)| format!("a program that {what} earns {:.0}% of the points, and a quarter is the most. Add cases with other answers", share * 100.0));
    Check::all(
        "shortcuts",
        fault.into_iter().collect(),
        "a program that prints a constant or echoes its input earns at most a quarter",
    )
}

pub fn are_fair(exercise: &Exercise, toolchains: &Toolchains) -> Vec<Check> {
    let (mut faults, mut depths) = (Vec::new(), Vec::new());
    let advice = "but a diff passes only the reference's. Use compare = \"rules\"";
    if let Some(puzzle) = exercise.puzzle() {
        for case in &exercise.cases {
            let cost = puzzle.cost(&case.input);
            depths.push(cost.depth);
            faults.extend(
                cost.too_slow
                    .map(|why| format!("the case {} is too slow for a plain solution: {why}", case.name)),
            );
            if cost.several_answers && exercise.compare != Compare::Rules {
                faults.push(format!(
                    "the case {} has several right answers, {advice}, or drop the case",
                    case.name
                ));
            }
        }
    } else {
        depths = measured_depths(exercise, toolchains).unwrap_or_default();
        if exercise.programs.checker.is_some() && exercise.compare != Compare::Rules {
            faults.push(format!("the checker allows several right answers, {advice}"));
        }
    }
    if let Some((language, most)) =
        DEPTHS.into_iter().find(|(language, _)| exercise.task.languages.contains(language))
    {
        faults.extend(exercise.cases.iter().zip(&depths).filter(|(_, depth)| **depth > most).map(|(case, depth)| {
            format!("the case {} can recurse {depth} calls deep, and {} allows about {most}. Make it smaller, or leave that language out", case.name, language.title())
        }));
    }
    if depths.is_empty() && faults.is_empty() {
        let message = "recursion depth was not measured, which takes a reference that is a Python program. A correct solution in each language shows the same";
        return vec![Check::new("fairness", CheckStatus::Skipped, message)];
    }
    Check::all("fairness", faults, "every case is fair to a plain solution in every allowed language")
}

/// How deep a Python reference's calls go on each case.
fn measured_depths(exercise: &Exercise, toolchains: &Toolchains) -> Option<Vec<usize>> {
    let files = exercise.programs.reference.as_ref()?;
    let reference = choose(files, &exercise.task_in_any_language())
        .ok()
        .filter(|program| program.language == Language::Python && program.form() == Form::Program)?;
    let gauge = FileBytes { path: "depth.py".to_owned(), bytes: include_bytes!("depth.py").to_vec() };
    let mut runner = build_tool(&[gauge], exercise, toolchains).ok()?;
    let main = reference.main_file().path.clone();
    let depth = |case: &Case| {
        let input = reference.contract.program_input(&exercise.instance(case));
        let mut files: Vec<_> =
            files.iter().map(|file| (file.path.as_str(), file.bytes.as_slice())).collect();
        files.push((&exercise.task.input_file, input.text.as_bytes()));
        let arguments = [vec![main.clone()], input.arguments].concat();
        let (_, left) = runner.run_tool(&arguments, &files, input.stdin.as_bytes()).ok()?;
        text::decode(&left.iter().find(|(path, _)| path == "depth.txt")?.1).parse().ok()
    };
    exercise.cases.iter().map(depth).collect()
}
