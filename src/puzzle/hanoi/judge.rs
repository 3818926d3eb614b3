//! Reading, explaining and diagnosing all of one submission's moves.

use super::check::{self, Goal, Move, Replay};
use super::diagnose::{self, TowerRun};
use super::problem::{FIRST, LAST, SPARE, height};
use super::read::{self, MovesAnswer};
use super::{Hanoi, explain};
use crate::puzzle::{Attempt, Verdicts};
use crate::reading::Wordings;

pub fn judge(rules: &Hanoi, attempts: &[Attempt], settled: &Wordings) -> Verdicts {
    let (names, answers) = read::answers(rules, attempts, settled);
    let (mut verdicts, mut runs) = (Vec::new(), Vec::new());
    for (attempt, answer) in attempts.iter().zip(&answers) {
        let disks = height(attempt.input);
        verdicts.push(explain::verdict(rules, attempt, disks, answer, &names));
        let fault = answer.moves().and_then(|moves| check::first_fault(rules.goal(), disks, moves));
        runs.push(TowerRun { attempt, disks, moves: answer.moves().unwrap_or_default(), fault });
    }
    let allowed_by = allowed_by(rules.goal(), attempts, &answers);
    let (rules, settled) = (rules.clone(), settled.clone());
    Verdicts {
        verdicts,
        mistakes: diagnose::name(&runs),
        allowed_by,
        // No tower is ever shrunk, so there is no reading to hold.
        reading: Box::new(move |attempt| judge(&rules, &[*attempt], &settled).verdicts.remove(0)),
    }
}

/// The one looser setting under which answers that are not all right would be.
fn allowed_by(goal: Goal, attempts: &[Attempt], answers: &[MovesAnswer]) -> Option<String> {
    let allows = |goal: Goal| {
        attempts.iter().zip(answers).all(|(attempt, answer)| {
            let is_right = |moves| check::first_fault(goal, height(attempt.input), moves).is_none();
            attempt.ran_to_the_end() && answer.moves().is_some_and(is_right)
        })
    };
    if allows(goal) {
        return None;
    }
    let looser = [
        ("puzzle.goal=any", Goal { any_peg: true, ..goal }),
        ("puzzle.minimal=false", Goal { minimal: false, ..goal }),
    ];
    looser.into_iter().find(|&(_, goal)| allows(goal)).map(|(setting, _)| setting.to_owned())
}

pub fn ends_on_spare(rules: &Hanoi, trial: &Attempt) -> Option<bool> {
    if !trial.ran_to_the_end() {
        return None;
    }
    let (_, answers) = read::answers(rules, &[*trial], &Wordings::default());
    // Only the pegs matter here, and the largest disk shows where the tower is bound.
    let moves: Vec<Move> = answers[0].moves()?.iter().map(|&step| Move { disk: None, ..step }).collect();
    let disks = height(trial.input);
    let replay = Replay::of(disks, FIRST, &moves);
    let goal = [SPARE, LAST].into_iter().find(|&peg| replay.towers.pile(peg.into()).contains(&disks))?;
    Some(goal == SPARE)
}
