//! What `verify` asks of the cases themselves.

use num_bigint::BigInt;

use super::{Check, CheckStatus};
use crate::exercise::{Compare, Exercise};
use crate::grading::tool::build_tool;
use crate::language::Toolchains;
use crate::model::{Case, FileBytes, Form, Language, Value};
use crate::reading::number::{is_same, numbers_in};
use crate::submission::choose;
use crate::text;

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

/// A tolerance is relative too, so one that suits fractions may let a large whole number be out by 1.
pub fn tolerance_is_tight(exercise: &Exercise) -> Option<Check> {
    // A whole number that a function returns is always compared exactly.
    let tolerance = exercise.tolerance_in_use().filter(|_| !exercise.is_function_exercise())?;
    exercise.cases.iter().find_map(|case| {
        let mut whole = numbers_in(&case.expected).into_iter().filter_map(|it| it.parse::<BigInt>().ok());
        let right = whole.find(|it| is_same(&it.to_string(), &(it + 1_u8).to_string(), Some(tolerance)))?;
        let [wrong, right] = [&right + 1_u8, right].map(|number| text::clip(&number.to_string(), 30));
        let message = format!(
            "tolerance = {tolerance} passes {wrong} where the case {} expects {right}. Lower it or remove \
             it, if whole numbers must be exact",
            case.name
        );
        Some(Check::new("tolerance", CheckStatus::Warns, message))
    })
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
        for (case, depth) in exercise.cases.iter().zip(&depths).filter(|(_, depth)| **depth > most) {
            faults.push(format!(
                "the case {} can recurse {depth} calls deep, and {} allows about {most}. Make it smaller, or \
                 leave that language out",
                case.name,
                language.title()
            ));
        }
    }
    if depths.is_empty() && faults.is_empty() {
        let message = "recursion depth was not measured, which takes a reference in Python. A correct \
                       solution in each language shows the same";
        return vec![Check::new("fairness", CheckStatus::Skipped, message)];
    }
    Check::all("fairness", faults, "every case is fair to a plain solution in every allowed language")
}

/// How deep a Python reference's calls go on each case.
fn measured_depths(exercise: &Exercise, toolchains: &Toolchains) -> Option<Vec<usize>> {
    let files = exercise.programs.reference.as_ref()?;
    let reference = choose(files, &exercise.task_for_reference())
        .ok()
        .filter(|program| program.language == Language::Python)?;
    if reference.form() == Form::Function && reference.binding.is_none() {
        return None;
    }
    let gauge = FileBytes { path: "depth.py".to_owned(), bytes: include_bytes!("depth.py").to_vec() };
    let mut runner = build_tool(&[gauge], exercise, toolchains).ok()?;
    let main = reference.main_file().path.clone();
    let depth = |case: &Case| {
        let input = reference.contract.program_input(&exercise.instance(case));
        let mut files: Vec<_> =
            files.iter().map(|file| (file.path.as_str(), file.bytes.as_slice())).collect();
        files.push((&exercise.task.input_file, input.text.as_bytes()));
        let call = reference.binding.as_ref().zip(case.call.as_ref()).map(|(binding, call)| {
            Value::List(vec![Value::text(&binding.function), Value::List(call.arguments.clone())]).to_string()
        });
        files.extend(call.as_ref().map(|call| ("depth-call.json", call.as_bytes())));
        let arguments = [vec![main.clone()], input.arguments].concat();
        let (_, left) = runner.run_tool(&arguments, &files, input.stdin.as_bytes()).ok()?;
        text::decode(&left.iter().find(|(path, _)| path == "depth.txt")?.1).parse().ok()
    };
    exercise.cases.iter().map(depth).collect()
}
