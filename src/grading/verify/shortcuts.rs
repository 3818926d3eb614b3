//! What work that solves nothing would earn: one answer to every case, or each case's own input.

use super::{Check, CheckStatus};
use crate::exercise::Exercise;
use crate::grading::{judge_for, score};
use crate::language::Toolchains;
use crate::model::{CallOutcome, Case, Expected, Language, Outcome, Value, Verdict};
use crate::text;

/// The most that such work may earn.
const SHORTCUT_SHARE: f64 = 0.25;

/// The most that a table of the public cases should earn.
const TABLE_SHARE: f64 = 0.6;

/// What the work does, and its outcome on each case.
type Shortcut = (String, Vec<Outcome>);

pub fn resist_shortcuts(exercise: &Exercise, toolchains: &Toolchains) -> Vec<Check> {
    let cases = &exercise.cases;
    let (shortcuts, holds) = if exercise.is_function_exercise() {
        (of_functions(exercise), "a function that returns a constant or its first argument")
    } else {
        (of_programs(exercise), "a program that prints a constant or echoes its input")
    };
    let mut judge = judge_for(exercise, toolchains);
    let (mut most, mut fault) = (SHORTCUT_SHARE + 1e-9, None);
    for (what, outcomes) in shortcuts {
        let tried: Vec<_> = cases.iter().zip(&outcomes).collect();
        let verdicts = judge.judge(&tried, exercise.task.usual_contract()).verdicts;
        let passed: Vec<bool> = verdicts.iter().map(Verdict::passed).collect();
        let earned = score::share(cases, &passed, &exercise.all_or_nothing, exercise.shape()).earned;
        if earned >= most {
            most = earned;
            fault = Some(format!(
                "{what} earns {:.0}% of the points, and a quarter is the most. Add cases with other answers",
                earned * 100.0
            ));
        }
    }
    Check::all("shortcuts", fault.into_iter().collect(), &format!("{holds} earns at most a quarter"))
}

/// Only an exercise with a seed is meant to keep cases from students.
pub fn resist_a_table(exercise: &Exercise) -> Option<Check> {
    let is_public: Vec<bool> = exercise.cases.iter().map(|case| !case.hidden).collect();
    let earned = score::share(&exercise.cases, &is_public, &exercise.all_or_nothing, exercise.shape()).earned;
    let message = format!(
        "a table of the public cases' answers earns {:.0}% of the points. Make more hidden cases, as with \
         hidden_cases = {}",
        earned * 100.0,
        is_public.iter().filter(|&&is_public| is_public).count()
    );
    (exercise.has_seed() && earned > TABLE_SHARE + 1e-9)
        .then(|| Check::new("shortcuts", CheckStatus::Warns, message))
}

/// A case for each of the answers that carry the most weight.
fn commonest(exercise: &Exercise) -> Vec<&Case> {
    let mut answers: Vec<(&Case, f64)> = Vec::new();
    for case in &exercise.cases {
        match answers.iter_mut().find(|(first, _)| first.expected == case.expected) {
            Some((_, weight)) => *weight += case.weight,
            None => answers.push((case, case.weight)),
        }
    }
    answers.sort_by(|a, b| b.1.total_cmp(&a.1));
    // A checker costs a process for each case, so it gets only the likeliest constants.
    answers.truncate(if exercise.programs.checker.is_some() { 3 } else { 25 });
    answers.into_iter().map(|(case, _)| case).collect()
}

fn of_programs(exercise: &Exercise) -> Vec<Shortcut> {
    let printing = |text: &str| Outcome::of_output(text.into());
    let mut shortcuts = Vec::new();
    for case in commonest(exercise) {
        let shown = text::clip(&case.expected.trim().replace('\n', " "), 40);
        let outcomes = vec![printing(&case.expected); exercise.cases.len()];
        shortcuts.push((format!("a program that always prints \"{shown}\""), outcomes));
    }
    let echoes = exercise.cases.iter().map(|case| printing(&case.input)).collect();
    shortcuts.push(("a program that echoes its input".to_owned(), echoes));
    shortcuts
}

fn of_functions(exercise: &Exercise) -> Vec<Shortcut> {
    let mut shortcuts = Vec::new();
    for call in commonest(exercise).into_iter().filter_map(|case| case.call.as_ref()) {
        // A function that only raises earns nothing, like any other that has no answer.
        let Some(Expected::Returns(value)) = &call.expected else { continue };
        let shown = text::clip(&value.to_string(), 40);
        let outcomes = vec![returning(Some(value)); exercise.cases.len()];
        shortcuts.push((format!("a function that always returns {shown}"), outcomes));
    }
    let echo = |case: &Case| returning(case.call.as_ref().and_then(|call| call.arguments.first()));
    let echoes = exercise.cases.iter().map(echo).collect();
    shortcuts.push(("a function that returns its first argument".to_owned(), echoes));
    shortcuts
}

fn returning(value: Option<&Value>) -> Outcome {
    let call = CallOutcome {
        shown: String::new(),
        language: Language::Python,
        pegs: Vec::new(),
        outputs: Some(value.into_iter().cloned().collect()),
        changed: Vec::new(),
    };
    // It prints the value too, in case the contract asks for that.
    let printed = value.map(Value::plain).unwrap_or_default();
    Outcome { call: Some(call), ..Outcome::of_output(printed.into()) }
}
