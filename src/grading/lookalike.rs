//! Naming mistakes that no puzzle's rules know: by likeness to the author's wrong solutions, and the two
//! that any recursion exercise has.

use std::collections::BTreeSet;

use super::execution::{CaseRuns, Execution, Recipe};
use crate::exercise::{Exercise, Task, builtin_names};
use crate::judge::Judge;
use crate::language::{Start, Toolchains};
use crate::model::{Case, FileBytes, Mistake, Outcome, Verdict, VerdictKind};
use crate::submission::choose;
use crate::submission::files_for;

/// Each case's verdict and, for a wrong answer, what the judge said of it.
type Behaviour = Vec<(VerdictKind, String)>;

pub struct KnownWrong(Vec<(Mistake, Behaviour)>);

fn behaviour(runs: &CaseRuns) -> Behaviour {
    let said = |verdict: &Verdict| {
        if verdict.kind == VerdictKind::WrongAnswer { verdict.message.clone() } else { String::new() }
    };
    runs.judged.verdicts.iter().map(|verdict| (verdict.kind, said(verdict))).collect()
}

/// The mistake that a file under `solutions/wrong/` stands for: `no-base-case--two.py` is `no-base-case`.
pub fn mistake_of(solution: &str) -> &str {
    let stem = solution.split('.').next().unwrap_or(solution);
    stem.split("--").next().unwrap_or(stem)
}

impl KnownWrong {
    /// Runs each wrong solution that has a hint. One that cannot be run is `verify`'s to report.
    pub fn learn(exercise: &Exercise, toolchains: &Toolchains, judge: &mut Judge) -> Self {
        let task = exercise.task_in_any_language();
        let solutions =
            [&exercise.own, &exercise.inherited].into_iter().flat_map(|folder| folder.solutions("wrong"));
        let known = solutions.filter_map(|(name, files)| {
            let mistake = Mistake::new(mistake_of(&name), exercise.hints.get(mistake_of(&name))?);
            let program = choose(&files, &task).ok()?;
            let recipe = Recipe { program: &program, task: &task, exercise, toolchains, start: Start::Warm };
            let mut execution = Execution::build(recipe).ok()?;
            Some((mistake, behaviour(&execution.run_cases(&exercise.cases, &[], judge, None).ok()?)))
        });
        Self(known.collect())
    }

    pub fn like(&self, runs: &CaseRuns) -> Option<Mistake> {
        let behaviour = behaviour(runs);
        self.0.iter().find(|(_, known)| *known == behaviour).map(|(mistake, _)| mistake.clone())
    }
}

pub fn of_any_exercise(cases: &[Case], runs: &CaseRuns) -> Option<Mistake> {
    let overflows =
        runs.judged.verdicts.iter().filter(|verdict| verdict.kind == VerdictKind::StackOverflow).count();
    if overflows * 2 > cases.len() {
        return Some(Mistake::new(
            "no-base-case",
            "Your recursion never stops. It needs a case that makes no call, and each call must come nearer \
             to it.",
        ));
    }
    let answers: BTreeSet<&str> = cases.iter().map(|case| case.expected.as_str()).collect();
    prints_the_same(runs).filter(|_| answers.len() > 2)
}

/// The mistake of a program that gave one and the same answer to every case.
fn prints_the_same(runs: &CaseRuns) -> Option<Mistake> {
    let outputs: BTreeSet<&[u8]> = runs.outcomes.iter().map(|outcome| outcome.stdout.as_slice()).collect();
    let is_printed = runs.outcomes.iter().all(|outcome| outcome.call.is_none());
    let mut kinds = runs.judged.verdicts.iter().map(|verdict| verdict.kind);
    let has_answered = kinds.all(|kind| matches!(kind, VerdictKind::Pass | VerdictKind::WrongAnswer));
    (is_printed && outputs.len() == 1 && has_answered).then(ignores_input)
}

/// For a program that reads nothing and prints the same for every case. Its text answers no case, so there is
/// nothing in it for a person to decide, and it says nothing about the program's search.
pub fn settle_fixed_output(cases: &[Case], runs: &mut CaseRuns) {
    let answers: BTreeSet<&str> = cases.iter().map(|case| case.expected.as_str()).collect();
    let Some(first) = runs.outcomes.first().filter(|_| answers.len() > 1) else { return };
    let is_same = |outcome: &Outcome| outcome.ran_to_the_end() && outcome.stdout == first.stdout;
    if first.stdout.trim_ascii().is_empty() || !runs.outcomes.iter().all(is_same) {
        return;
    }
    for verdict in runs.judged.verdicts.iter_mut().filter(|verdict| verdict.kind == VerdictKind::Undecided) {
        *verdict = Verdict::new(VerdictKind::WrongAnswer, "printed the same as for every other case");
    }
    // The puzzle's own hint says what it is that stays the same.
    let fixed = ignores_input();
    if runs.judged.mistakes.iter().all(|mistake| mistake.name != fixed.name) {
        runs.judged.mistakes = vec![fixed];
    }
}

fn ignores_input() -> Mistake {
    let hint = "Your program prints the same whatever the input is. Read the input and work from that.";
    Mistake::new("ignores-input", hint)
}

/// The other built-in that these files seem to be meant for, if none of them seems meant for `exercise`.
pub fn other_exercise(files: &[FileBytes], exercise: &Exercise) -> Option<String> {
    let load = |name: &String| Exercise::builtin(name).ok();
    let others: Vec<Exercise> =
        builtin_names().iter().filter(|name| exercise.base.as_ref() != Some(name)).filter_map(load).collect();
    let tasks: Vec<&Task> = [exercise].into_iter().chain(&others).map(|one| &one.task).collect();
    let matched = files_for(files, &tasks).each;
    let other = others.iter().zip(&matched[1..]).find(|(_, files)| !files.is_empty())?.0;
    matched[0].is_empty().then(|| other.name.clone())
}
