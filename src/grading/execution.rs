//! One program's sitting: building it, running it on the cases, and confirming a warm failure cold.

use std::mem::discriminant;

use crate::exercise::Task;
use crate::judge::{Judge, Judged, attempt};
use crate::language::{BuildError, Program, Runner, Start, Toolchains};
use crate::model::{Case, Ending, Form, Outcome};
use crate::puzzle::Puzzle;
use crate::sandbox::SandboxError;

/// A program that times out on this many cases from the first on is not run further.
pub const HOPELESS_AFTER: usize = 3;

pub struct Execution {
    pub runner: Runner,
    pub start: Start,
    form: Form,
}

/// The outcomes, which stop short if the program was hopeless, and what the judge made of them.
pub struct CaseRuns {
    pub outcomes: Vec<Outcome>,
    pub judged: Judged,
}

impl Execution {
    pub fn build(
        program: &Program,
        task: &Task,
        puzzle: Option<&dyn Puzzle>,
        toolchains: &Toolchains,
        start: Start,
    ) -> Result<Self, BuildError> {
        let build = |task: &Task| match Runner::build(program, task, toolchains, start) {
            // Only the ordinary compiler's word may cost marks.
            Err(BuildError::Broken(..) | BuildError::Grader(_)) if start == Start::Warm => {
                Runner::build(program, task, toolchains, Start::Cold)
            }
            built => built,
        };
        let mut execution = Self { runner: build(task)?, start, form: program.form() };
        if let Some(learnt) = puzzle
            .filter(|_| execution.form == Form::Function)
            .map(|puzzle| execution.learn(puzzle))
            .transpose()?
        {
            let is_news = |(key, value): &(String, String)| {
                !task.placeholders.iter().any(|known| known.0 == *key && known.1 == *value)
            };
            if learnt.iter().any(is_news) {
                execution.runner = build(&Task {
                    placeholders: [learnt, task.placeholders.clone()].concat(),
                    ..task.clone()
                })?;
            }
        }
        Ok(execution)
    }

    /// How a bare function must be called, as the driver's placeholders.
    fn learn(&mut self, puzzle: &dyn Puzzle) -> Result<Vec<(String, String)>, SandboxError> {
        for input in puzzle.trials() {
            let outcome = self.runner.run(input, self.start)?;
            if let Some(on_spare) = puzzle.ends_on_spare(&attempt(input, &outcome)) {
                return Ok(vec![("last_peg_last".to_owned(), u8::from(!on_spare).to_string())]);
            }
            if is_timeout(&outcome) {
                break;
            }
        }
        Ok(Vec::new())
    }

    /// Runs and judges `cases`. If one fails and there is `context`, those cases are run too, since a few
    /// outputs may not show how the program states its answers. They earn nothing.
    pub fn run_cases(
        &mut self,
        cases: &[Case],
        context: &[&Case],
        judge: &mut Judge,
    ) -> Result<CaseRuns, SandboxError> {
        let mut cases: Vec<&Case> = cases.iter().collect();
        let mut outcomes: Vec<Outcome> = Vec::new();
        for case in &cases {
            outcomes.push(self.runner.run(&case.input, self.start)?);
            if outcomes.len() == HOPELESS_AFTER && outcomes.iter().all(is_timeout) {
                break;
            }
        }
        let (asked, ran) = (cases.len(), outcomes.len());
        let mut judged = self.judge(&cases, &outcomes, judge);
        let ran_to_the_end =
            |(case, outcome): (&&Case, &Outcome)| attempt(&case.input, outcome).ran_to_the_end();
        if !context.is_empty()
            && cases.iter().zip(&outcomes).all(ran_to_the_end)
            && judged.verdicts.iter().any(|verdict| !verdict.passed())
        {
            for case in context {
                cases.push(case);
                outcomes.push(self.runner.run(&case.input, self.start)?);
                if outcomes.last().is_some_and(is_timeout) {
                    break;
                }
            }
            judged = self.judge(&cases, &outcomes, judge);
        }
        let first_failure = judged.verdicts[..ran].iter().position(|verdict| !verdict.passed());
        if let Some(index) = first_failure.filter(|_| self.start == Start::Warm && self.runner.can_run_warm())
        {
            let cold = self.runner.run(&cases[index].input, Start::Cold)?;
            if !self.agrees(cold, index, &cases, &mut outcomes, &judged, judge) {
                self.start = Start::Cold;
                let cases: Vec<Case> = cases[..asked].iter().map(|&case| case.clone()).collect();
                return self.run_cases(&cases, context, judge);
            }
        }
        outcomes.truncate(ran);
        judged.verdicts.truncate(ran);
        Ok(CaseRuns { outcomes, judged })
    }

    /// Whether a cold run of one case gets the verdict that the warm run got.
    fn agrees(
        &self,
        cold: Outcome,
        index: usize,
        cases: &[&Case],
        outcomes: &mut [Outcome],
        warm: &Judged,
        judge: &mut Judge,
    ) -> bool {
        if discriminant(&cold.ending) != discriminant(&outcomes[index].ending) {
            return false;
        }
        if cold.stdout == outcomes[index].stdout {
            return true;
        }
        let kept = std::mem::replace(&mut outcomes[index], cold);
        let verdict = self.judge(cases, outcomes, judge).verdicts[index].kind;
        outcomes[index] = kept;
        verdict == warm.verdicts[index].kind
    }

    fn judge(&self, cases: &[&Case], outcomes: &[Outcome], judge: &mut Judge) -> Judged {
        judge.judge(&cases.iter().copied().zip(outcomes).collect::<Vec<_>>(), self.form)
    }
}

pub fn is_timeout(outcome: &Outcome) -> bool {
    matches!(outcome.ending, Ending::Timeout(..))
}
