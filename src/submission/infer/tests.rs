//! What is proposed for small programs, from their code alone.
//!
//! `tests.txt` holds each under a line `=== puzzle file: expected`. The expected words are in one of its
//! proposals, or in the reason why there are none. After `always`, they are in every proposal.

use super::{Alternatives, Failure, Proposal, Setup, alternatives, cannot_call, uncalled};
use crate::exercise::Exercise;
use crate::language::BuildError;
use crate::model::FileBytes;
use crate::submission::choose;

fn described(Proposal { contract, binding, .. }: &Proposal) -> String {
    let mut parts = match (binding, &contract.call, &contract.layout.input) {
        (Some(_), Some(call), _) => vec![call.to_string()],
        (_, _, input) => input.iter().map(|input| format!("{:?}", input.to_string())).collect(),
    };
    parts.extend(contract.layout.arguments.iter().map(ToString::to_string));
    parts.extend(contract.state.iter().map(|(name, value)| format!("{name}={value}")));
    parts.extend(contract.cells.0.iter().map(|(cell, value)| format!("{}={value}", cell.name())));
    parts.join(" ") + ";"
}

/// What inference offers for a program that fails every case.
fn offered(puzzle: &str, path: &str, code: &str) -> Vec<String> {
    let exercise = Exercise::builtin(puzzle).unwrap();
    let setup = Setup::new(&exercise, &exercise.task);
    let files = [FileBytes { path: path.to_owned(), bytes: code.into() }];
    let found = match choose(&files, &exercise.task) {
        Ok(program) => alternatives(&program, Failure::PassesNone, &files, &setup),
        Err(BuildError::Mismatch(language, _)) => uncalled(&files, language, &setup),
        Err(_) => None,
    };
    match found {
        None => vec!["the result stands".to_owned()],
        Some(Alternatives::Beyond(reason)) => vec![reason],
        Some(Alternatives::Uncallable(function)) => vec![cannot_call(&function)],
        Some(Alternatives::Function { candidates, .. }) => {
            candidates[0].proposals.iter().map(described).collect()
        }
        Some(Alternatives::Variants { proposals, .. }) => proposals.iter().map(described).collect(),
    }
}

#[test]
fn each_program_is_offered_its_contract() {
    let mut wrong = Vec::new();
    for row in include_str!("tests.txt")[4..].split("\n=== ") {
        let (title, code) = row.split_once('\n').unwrap();
        let (puzzle, rest) = title.split_once(' ').unwrap();
        let (path, expected) = rest.split_once(": ").unwrap();
        let offered = offered(puzzle, path, code);
        let fits = match expected.strip_prefix("always ") {
            Some(expected) => offered.iter().all(|one| one.contains(expected)),
            None => offered.iter().any(|one| one.contains(expected)),
        };
        if !fits || offered.is_empty() {
            wrong.push(format!("{title}\n{offered:#?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
