//! Reading, explaining and diagnosing all of one submission's moves.

use super::check::{self, Goal, Move, Replay};
use super::diagnose::{self, TowerRun};
use super::problem::{FIRST, LAST, SPARE, height};
use super::read::{MoveReader, MovesAnswer};
use super::{Hanoi, explain};
use crate::puzzle::{Attempt, Verdicts};

pub fn judge(rules: &Hanoi, attempts: &[Attempt]) -> Verdicts {
    let (reader, all_moves) = MoveReader::settle(rules, attempts);
    let (mut verdicts, mut answers, mut runs) = (Vec::new(), Vec::new(), Vec::new());
    for (attempt, moves) in attempts.iter().zip(all_moves) {
        let disks = height(attempt.input);
        let answer = reader.answer(attempt, &moves);
        verdicts.push(explain::verdict(rules, attempt, disks, &answer, reader.names()));
        let fault = answer.moves().and_then(|moves| check::first_fault(rules.goal(), disks, moves));
        runs.push(TowerRun { attempt, disks, moves, fault });
        answers.push(answer);
    }
    let allowed_by = allowed_by(rules.goal(), attempts, &answers);
    let rules = rules.clone();
    Verdicts {
        verdicts,
        mistakes: diagnose::name(&runs),
        allowed_by,
        reading: Box::new(move |attempt| {
            let answer = reader.answer(attempt, &reader.moves(attempt));
            explain::verdict(&rules, attempt, height(attempt.input), &answer, reader.names())
        }),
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
    let (_, moves) = MoveReader::settle(rules, std::slice::from_ref(trial));
    // Only the pegs matter here, and the largest disk shows where the tower is bound.
    let moves: Vec<Move> = moves.concat().into_iter().map(|step| Move { disk: None, ..step }).collect();
    let disks = height(trial.input);
    let replay = Replay::of(disks, FIRST, &moves);
    let goal = [SPARE, LAST].into_iter().find(|&peg| replay.towers.pile(peg.into()).contains(&disks))?;
    Some(goal == SPARE)
}
