//! Building and running each of an exercise's own drivers, around an empty function of the kind it expects.

use super::{Check, CheckStatus};
use crate::exercise::{Exercise, Task};
use crate::grading::execution::{Execution, Recipe};
use crate::grading::tool::explain_build_error;
use crate::language::{BuildError, Start, Toolchains};
use crate::model::{FileBytes, Form, Language};
use crate::submission::choose;

pub fn try_all(exercise: &Exercise, toolchains: &Toolchains) -> Vec<Check> {
    let task = &exercise.task;
    let mut checks = Vec::new();
    for &language in task.languages.iter().filter(|language| task.drivers.contains_key(language)) {
        let path = format!("drivers/{}.{}", language.id(), language.extensions()[0]);
        if exercise.own.get(&path).is_none() || !exercise.takes(language, Form::Function) {
            continue;
        }
        let (status, said) = match run_once(exercise, language, toolchains) {
            Ok(()) => (CheckStatus::Holds, "builds and starts".to_owned()),
            Err(BuildError::Grader(error)) => (CheckStatus::Fails, format!("does not work: {error}")),
            Err(BuildError::Mismatch(..)) => {
                let expected = &task.drivers[&language].signature;
                (
                    CheckStatus::Fails,
                    format!("does not compile with the function that it expects: {expected}"),
                )
            }
            Err(error @ (BuildError::NoToolchain(_) | BuildError::BadToolchain(_))) => {
                (CheckStatus::NotJudged, explain_build_error(&error))
            }
            Err(_) => {
                let advice = "was not tried alone, since no function could be made from its `Expects:` line. \
                              A function in solutions/correct tries it";
                (CheckStatus::Skipped, advice.to_owned())
            }
        };
        checks.push(Check::new("drivers", status, format!("the driver {path} {said}")));
    }
    checks
}

fn run_once(exercise: &Exercise, language: Language, toolchains: &Toolchains) -> Result<(), BuildError> {
    let task = Task { form: Some(Form::Function), ..exercise.task.clone() };
    let files = exercise.starter(language, Form::Function).filter(|_| is_written(exercise, language));
    let files = files.or_else(|| Some(vec![empty_function(&task, language)?])).ok_or(BuildError::Empty)?;
    let program = choose(&files, &task)?;
    let recipe = Recipe { program: &program, task: &task, exercise, toolchains, start: Start::Cold };
    let mut execution = Execution::build(recipe)?;
    // The function fails, and that is no fault of the driver's. One in the driver is an error.
    for case in exercise.cases.iter().take(1) {
        execution.run(case, Start::Cold)?;
    }
    Ok(())
}

/// Whether the author wrote a function starter, which may declare types that the signature needs.
fn is_written(exercise: &Exercise, language: Language) -> bool {
    !exercise.own.under(&format!("starters/{}/function/", language.id())).is_empty()
}

fn empty_function(task: &Task, language: Language) -> Option<FileBytes> {
    let name = task.functions.first()?;
    let signature = task.signatures.get(&language)?.trim_end_matches([';', ' ']);
    let is_typed = matches!(language, Language::Java | Language::C | Language::Cpp | Language::Rust);
    if is_typed && signature.contains('…') {
        return None;
    }
    let text = match language {
        Language::Python => format!("def {name}(*arguments):\n    raise NotImplementedError\n"),
        Language::JavaScript => format!("function {name}(...given) {{\n  throw new Error('empty');\n}}\n"),
        Language::Matlab => format!("function varargout = {name}(varargin)\n  error('empty');\nend\n"),
        Language::Java => format!(
            "import java.math.*;\nimport java.util.*;\n\
             public class Solution {{\n{signature} {{ throw new UnsupportedOperationException(); }}\n}}\n"
        ),
        Language::C => {
            let headers = include(&["stdbool.h", "stdint.h", "stdio.h", "stdlib.h"]);
            format!("{headers}{signature} {{ abort(); }}\n")
        }
        Language::Cpp => {
            let headers = include(&["array", "cstdint", "cstdlib", "map", "set", "string", "vector"]);
            format!("{headers}using namespace std;\n{signature} {{ abort(); }}\n")
        }
        Language::Rust => format!("use std::collections::*;\n{signature} {{ unimplemented!() }}\n"),
    };
    let stem = if language == Language::Matlab { name } else { "Solution" };
    Some(FileBytes { path: format!("{stem}.{}", language.extensions()[0]), bytes: text.into() })
}

fn include(headers: &[&str]) -> String {
    headers.iter().map(|header| format!("#include <{header}>\n")).collect()
}
