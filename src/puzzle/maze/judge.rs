//! Reading, explaining and diagnosing all of one submission's answers.

use super::Maze;
use super::check::Fault;
use super::diagnose::{self, MazeRun};
use super::explain::Explainer;
use super::read::{MazeOutput, PathAnswer, PathReader};
use crate::contract::Contract;
use crate::puzzle::{Attempt, Verdicts};

pub fn judge(rules: &Maze, attempts: &[Attempt], contract: &Contract) -> Verdicts {
    let mut contract = contract.clone();
    if contract.cells.0.is_empty() {
        contract.cells = rules.symbols.cells();
    }
    let symbols = rules.symbols.with_cells(&contract.cells);

    let texts: Vec<_> = attempts.iter().map(Attempt::text).collect();
    let outputs: Vec<MazeOutput> = attempts
        .iter()
        .zip(&texts)
        .map(|(attempt, text)| MazeOutput::new(rules, symbols, attempt.input, text))
        .collect();
    let reader = PathReader::settle(rules, &contract, attempts, &outputs);
    let explainer = Explainer::new(&contract, reader.cell_names());
    let cases = || attempts.iter().zip(&outputs);
    let answers: Vec<PathAnswer> = cases().map(|(attempt, output)| reader.read(attempt, output)).collect();
    let runs: Vec<MazeRun> = cases()
        .zip(&answers)
        .map(|((attempt, output), answer)| MazeRun { attempt, output, answer })
        .collect();

    let is_too_long = |run: &MazeRun| matches!(run.fault(), Some(Fault::TooLong { .. }));
    let only_too_long =
        runs.iter().any(is_too_long) && runs.iter().all(|run| run.is_right() || is_too_long(run));
    let verdicts = runs.iter().map(|run| explainer.verdict(run.attempt, run.output, run.answer)).collect();
    let mistakes = diagnose::name(&runs, &rules.promises);
    let rules = rules.clone();
    Verdicts {
        verdicts,
        mistakes,
        allowed_by: only_too_long.then(|| "puzzle.shortest=false".to_owned()),
        reading: Box::new(move |attempt| {
            let text = attempt.text();
            let output = MazeOutput::new(&rules, symbols, attempt.input, &text);
            explainer.verdict(attempt, &output, &reader.read(attempt, &output))
        }),
    }
}
