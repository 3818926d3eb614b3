//! Reading, explaining and diagnosing all of one submission's answers.

use super::Maze;
use super::check::Fault;
use super::diagnose::{self, MazeRun};
use super::explain::Explainer;
use super::read::{MazeOutput, PathAnswer, PathReader};
use crate::contract::Contract;
use crate::puzzle::diagnose::PuzzleRun;
use crate::puzzle::{Attempt, Verdicts, existence};
use crate::reading::Wordings;

pub fn judge(rules: &Maze, attempts: &[Attempt], contract: &Contract, settled: &Wordings) -> Verdicts {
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
    let reader = PathReader::settle(&contract, attempts, &outputs, settled);
    let explainer = Explainer::new(&contract, reader.cell_names());
    let cases = || attempts.iter().zip(&outputs);
    let answers: Vec<PathAnswer> = cases().map(|(attempt, output)| reader.read(attempt, output)).collect();
    let runs: Vec<MazeRun> = cases()
        .zip(&answers)
        .map(|((attempt, output), answer)| MazeRun { attempt, output, answer })
        .collect();

    let is_too_long = |run: &MazeRun| matches!(run.fault(), Some(Fault::TooLong { .. }));
    let only_too_long =
        runs.iter().any(is_too_long) && runs.iter().all(|run| run.passed() || is_too_long(run));
    let says_only_whether = !runs.iter().all(MazeRun::passed)
        && runs.iter().any(|run| !run.is_solvable())
        && runs.iter().all(|run| run.claims() && run.is_solvable() || run.passed());
    let looser = [(only_too_long, "puzzle.shortest=false"), (says_only_whether, existence::SETTING)];
    let verdicts = runs.iter().map(|run| explainer.verdict(run.attempt, run.output, run.answer)).collect();
    let mistakes = diagnose::name(&runs, &rules.promises);
    let rules = rules.clone();
    Verdicts {
        verdicts,
        mistakes,
        allowed_by: looser.iter().find(|(is_enough, _)| *is_enough).map(|(_, setting)| (*setting).to_owned()),
        reading: Box::new(move |attempt| {
            let text = attempt.text();
            let output = MazeOutput::new(&rules, symbols, attempt.input, &text);
            explainer.verdict(attempt, &output, &reader.read(attempt, &output))
        }),
    }
}
