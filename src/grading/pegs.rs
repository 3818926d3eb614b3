//! Finds how a Hanoi function takes its pegs, by trying it on a small tower.
//!
//! `hanoi(n, a, b, c)` may want letters, numbers or names, and may mean `b` or `c` as the goal. If it moves
//! two disks to the peg that was passed as the spare, the last two are passed the other way round from then
//! on.

use crate::contract::{AnswerSource, PegForm, Shape, Variant};
use crate::exercise::Task;
use crate::judge::attempt;
use crate::language::{Program, Runner, Start};
use crate::model::{Outcome, Value};
use crate::puzzle::{Attempt, Puzzle};
use crate::sandbox::SandboxError;

/// The placeholder by which an exercise's own driver learns the order of the pegs.
const LAST_PEG_LAST: &str = "last_peg_last";

/// Sets the runner's variant. A driver has its order compiled in, so for that it gives the task to build
/// again.
pub fn settle(
    runner: &mut Runner,
    start: Start,
    puzzle: &dyn Puzzle,
    program: &Program,
    task: &Task,
) -> Result<Option<Task>, SandboxError> {
    let mut trials = PegTrials { runner, start, puzzle, has_timed_out: false };
    if let Some(binding) = &program.binding {
        trials.settle_form(&binding.peg_forms(&program.contract, &task.example))?;
        if program.contract.has_default_call {
            trials.runner.variant.swaps_pegs = trials.ends_on_spare()?;
        }
        return Ok(None);
    }
    let can_swap = program.driver(task).is_some_and(|driver| driver.template.contains(LAST_PEG_LAST));
    if !(can_swap && trials.ends_on_spare()?) {
        return Ok(None);
    }
    let mut task = task.clone();
    task.placeholders.insert(0, (LAST_PEG_LAST.to_owned(), "0".to_owned()));
    Ok(Some(task))
}

struct PegTrials<'a> {
    runner: &'a mut Runner,
    start: Start,
    puzzle: &'a dyn Puzzle,
    has_timed_out: bool,
}

impl PegTrials<'_> {
    /// `None` once a trial has run out of time, since the others would too.
    fn run(&mut self, input: &str) -> Result<Option<Outcome>, SandboxError> {
        if self.has_timed_out {
            return Ok(None);
        }
        let outcome = self.runner.run(&self.puzzle.instance(input), self.start)?;
        self.has_timed_out = outcome.has_timed_out();
        Ok(Some(outcome))
    }

    /// Finds the first form of peg that the function works with. One that does sums on its pegs fails on
    /// letters.
    fn settle_form(&mut self, forms: &[PegForm]) -> Result<(), SandboxError> {
        let mut fallback = None;
        for &pegs in forms.iter().filter(|_| forms.len() > 1) {
            self.runner.variant = Variant { pegs, ..Variant::default() };
            let Some(outcome) = self.run("2\n")? else { break };
            if outcome.ran_to_the_end() {
                if shows_its_pegs(&outcome, pegs) {
                    return Ok(());
                }
                fallback = fallback.or(Some(pegs));
            }
        }
        self.runner.variant.pegs = fallback.or(forms.first().copied()).unwrap_or_default();
        Ok(())
    }

    /// Whether the function takes the tower to the spare peg.
    fn ends_on_spare(&mut self) -> Result<bool, SandboxError> {
        for input in self.puzzle.trials() {
            let Some(outcome) = self.run(input)? else { break };
            let (contract, instance) = (&self.runner.contract, self.puzzle.instance(input));
            let source = AnswerSource::settle(contract, Shape::Moves, &[&outcome]);
            let answer = source.answer(&outcome, |operand| contract.value(operand, &instance));
            let trial = Attempt { answer: answer.as_ref(), ..attempt(input, &outcome) };
            if let Some(ends_on_spare) = self.puzzle.ends_on_spare(&trial) {
                return Ok(ends_on_spare);
            }
        }
        Ok(false)
    }
}

/// Sums of letters fail quietly in JavaScript, and MATLAB prints a letter as its code or a number as a
/// letter. All show in what comes out.
fn shows_its_pegs(outcome: &Outcome, form: PegForm) -> bool {
    let Some(call) = &outcome.call else { return false };
    let mut said = String::from_utf8_lossy(&outcome.stdout).into_owned();
    for value in call.outputs.iter().flatten().chain(call.changed.iter().map(|changed| &changed.after)) {
        said += &format!(" {}", value.plain());
    }
    let words: Vec<&str> = said.split(|c: char| !c.is_alphanumeric()).collect();
    let is_named =
        |peg: &Value| peg.plain().split(|c: char| !c.is_alphanumeric()).all(|word| words.contains(&word));
    let is_garbled =
        words.iter().any(|word| ["NaN", "undefined"].contains(word)) || said.contains(['\u{1}', '\u{2}']);
    !is_garbled && (form != PegForm::Names || call.pegs.first().is_none_or(is_named))
}
