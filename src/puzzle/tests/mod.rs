//! What holds for every puzzle: promises are kept, and an answer is judged the same in any form.

mod final_word;
mod promises;
mod values;

use super::{Attempt, Puzzle, Verdicts};
use crate::contract::{Answer, Contract};
use crate::model::Ending;

/// The built-in cases of the puzzle called `name`, as an exercise with these rules has them.
fn builtin_cases(name: &str, puzzle: &dyn Puzzle) -> Vec<String> {
    let folder = std::fs::read_dir(format!("{}/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let mut paths: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "in");
    paths.sort();
    let mut cases: Vec<String> =
        paths.iter().filter_map(|path| puzzle.adapt(&std::fs::read_to_string(path).unwrap())).collect();
    cases.extend(puzzle.top_up(&cases.iter().map(String::as_str).collect::<Vec<_>>()));
    cases
}

fn solved(puzzle: &dyn Puzzle, input: &str) -> String {
    let mut output = Vec::new();
    puzzle.solve(input, &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

fn judge_outputs(
    puzzle: &dyn Puzzle,
    contract: &Contract,
    inputs: &[String],
    print: impl Fn(&str) -> String,
) -> Verdicts {
    let outputs: Vec<String> = inputs.iter().map(|input| print(input)).collect();
    let ending = &Ending::Finished(0);
    let attempts: Vec<Attempt> = (inputs.iter().zip(&outputs))
        .map(|(input, output)| Attempt { input, output: output.as_bytes(), answer: None, ending })
        .collect();
    puzzle.judge(&attempts, contract, &Default::default())
}

fn judge_answers(
    puzzle: &dyn Puzzle,
    contract: &Contract,
    inputs: &[String],
    give: impl Fn(&str) -> Answer,
) -> Verdicts {
    let answers: Vec<Answer> = inputs.iter().map(|input| give(input)).collect();
    let ending = &Ending::Finished(0);
    // What a function prints on the way is no part of its answer.
    let attempts: Vec<Attempt> = (inputs.iter().zip(&answers))
        .map(|(input, answer)| Attempt { input, output: b"No path\n7\n", answer: Some(answer), ending })
        .collect();
    let judged = puzzle.judge(&attempts, contract, &Default::default());
    for (verdict, attempt) in judged.verdicts.iter().zip(&attempts) {
        assert!(!verdict.message.contains("print") && verdict.output_line.is_none(), "{verdict:?}");
        assert_eq!(*verdict, (judged.reading)(attempt));
    }
    assert!(judged.mistakes.iter().all(|mistake| !mistake.hint.contains("print")), "{:?}", judged.mistakes);
    judged
}

#[track_caller]
fn assert_all_pass(judged: &Verdicts, what: &str) {
    assert_eq!(judged.verdicts.iter().find(|verdict| !verdict.passed()), None, "{what}");
}
