//! Trying proposed contracts on a few small public cases.

use std::time::Duration;

use super::fit::Fit;
use crate::exercise::{Exercise, Task};
use crate::grading::execution::{Execution, Recipe};
use crate::judge::Judge;
use crate::language::{BuildError, Program, Start, Toolchains, time_factor};
use crate::model::{Case, Outcome};
use crate::submission::Proposal;

const WITH_AN_ANSWER: usize = 7;
const WITH_NONE: usize = 2;
/// A proposal that fails to finish this many cases from the first on is given up.
const UNFINISHED: usize = 3;
/// Once this many trials have run out of time, no further proposal is tried.
const MOST_TIMEOUTS: usize = 6;

pub struct Trials<'a, 'j> {
    exercise: &'a Exercise,
    task: &'j Task,
    toolchains: &'a Toolchains,
    start: Start,
    judge: &'j mut Judge<'a>,
    cases: Vec<&'a Case>,
    timeouts: usize,
    /// The last build, which serves the next proposal too if only its values differ.
    built: Option<(Program, Execution<'a>)>,
}

impl<'a, 'j> Trials<'a, 'j> {
    pub fn new(
        exercise: &'a Exercise,
        task: &'j Task,
        toolchains: &'a Toolchains,
        start: Start,
        judge: &'j mut Judge<'a>,
    ) -> Self {
        let public = |is_empty: bool| {
            exercise.cases.iter().filter(move |case| !case.hidden && case.empty_answer == is_empty)
        };
        let cases = public(false).take(WITH_AN_ANSWER).chain(public(true).take(WITH_NONE)).collect();
        Self { exercise, task, toolchains, start, judge, cases, timeouts: 0, built: None }
    }

    /// How many of the trial cases have an answer.
    pub fn with_an_answer(&self) -> usize {
        self.cases.iter().filter(|case| !case.empty_answer).count()
    }

    /// The first proposal that passes every trial, or else the one that does best. `None` if none was run.
    pub fn best<'p>(
        &mut self,
        code: &Program,
        proposals: &'p [Proposal],
    ) -> Result<Option<(Fit, &'p Proposal)>, BuildError> {
        let mut best: Option<(Fit, &Proposal)> = None;
        for proposal in proposals {
            if self.timeouts >= MOST_TIMEOUTS || best.is_some_and(|(fit, _)| fit.is_right) {
                break;
            }
            let fit = match self.run(proposal.program(code)) {
                Err(BuildError::Mismatch(..)) => continue,
                fit => fit?,
            };
            if best.is_none_or(|(known, _)| fit.beats(known)) {
                best = Some((fit, proposal));
            }
        }
        Ok(best)
    }

    pub fn run(&mut self, program: Program) -> Result<Fit, BuildError> {
        let mut execution = match self.built.take() {
            Some((last, mut execution)) if last.builds_like(&program) => {
                execution.change_contract(&program.contract);
                execution
            }
            _ => {
                let Self { task, exercise, toolchains, start, .. } = *self;
                Execution::build(Recipe { program: &program, task, exercise, toolchains, start })?
            }
        };
        let cpu = Duration::from_secs_f64(time_factor(program.language) / 2.0);
        execution.runner.limit_time(execution.runner.whole_limit().with_cpu(cpu));

        let mut outcomes: Vec<Outcome> = Vec::new();
        for case in &self.cases {
            let outcome = execution.run(case, self.start)?;
            let has_timed_out = outcome.has_timed_out();
            self.timeouts += usize::from(has_timed_out);
            outcomes.push(outcome);
            if has_timed_out || outcomes.len() == UNFINISHED && !outcomes.iter().any(Outcome::ran_to_the_end)
            {
                break;
            }
        }
        let judged = execution.judge(&self.cases, &outcomes, self.judge);
        self.built = Some((program, execution));
        Ok(Fit::of(self.cases.iter().copied(), &judged, self.exercise.shape()))
    }
}
