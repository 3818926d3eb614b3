//! Dropping a candidate as cheaply as possible: the case that stopped the last one is run first.

use std::time::Duration;

use crate::grading::execution::{Execution, Recipe};
use crate::grading::judge_for;
use crate::grading::submission::Grader;
use crate::judge::Judge;
use crate::language::{BuildError, Effort, Program, Runner};
use crate::model::{Case, Ending, Record, TimeLimit, VerdictKind};

/// Many edits make a program run for ever. On the smallest third of the cases, that is plain after this share
/// of the time limit.
const SHORT_LIMIT: f64 = 0.08;
/// A candidate may always take this many times as long as the submission did, so that load decides nothing.
const MARGIN: f64 = 5.0;
/// What running out of time takes from the budget, on a small case and on any other.
const COST_OF_TIMEOUT: [usize; 2] = [4, 25];

#[derive(Clone, Copy)]
pub enum Screening {
    Passes,
    Fails,
    /// It does not build, or does not stop.
    Hopeless,
}

pub struct Screen<'a> {
    grader: &'a Grader<'a>,
    judge: Judge<'a>,
    /// Indices of the exercise's cases, the likeliest to fail first.
    order: Vec<usize>,
    /// The cases before this one are small.
    small: usize,
    /// The most CPU seconds that the submission took on a small case. `None` if it did not build.
    usual_seconds: Option<f64>,
    /// The last candidate's, whose runtime may serve the next.
    spare: Option<Runner>,
    effort: Effort,
}

impl<'a> Screen<'a> {
    pub fn new(grader: &'a Grader<'a>, record: &Record, running: Option<&Program>) -> Self {
        let cases = &grader.exercise.cases;
        let mut order: Vec<usize> = (0..cases.len()).filter(|&index| !cases[index].hidden).collect();
        let small = order.len().div_ceil(3);
        let passed = |index: usize| record.cases.get(index).is_some_and(|case| case.verdict.passed());
        order.sort_by_key(|&index| (index >= small, passed(index), cases[index].empty_answer));
        let ended = record.cases.iter().take(small).filter(|case| case.verdict.kind != VerdictKind::Timeout);
        let usual_seconds = running.map(|_| ended.map(|case| case.cpu_seconds).fold(0.0, f64::max));
        let judge = judge_for(grader.exercise, grader.toolchains);
        // Code that needs another dialect needs it with any edit too.
        let Grader { exercise, toolchains, options, .. } = *grader;
        let build =
            |it| Runner::build_after(None, Effort::FirstTry, it, &exercise.task, toolchains, options.start);
        let (spare, effort) = match running.map(build).transpose() {
            Ok(spare) => (spare, Effort::FirstTry),
            Err(_) => (None, Effort::Full),
        };
        let mut screen = Self { grader, judge, order, small, usual_seconds, spare, effort };
        screen.learn_from(record, cases.iter().enumerate().all(|(index, case)| case.hidden || passed(index)));
        screen
    }

    /// Takes up the hidden cases that `record` failed, once nothing that a student sees can depend on them.
    pub fn learn_from(&mut self, record: &Record, may_use_hidden: bool) {
        let failed = record.cases.iter().position(|case| case.hidden && !case.verdict.passed());
        if let Some(index) = failed.filter(|index| may_use_hidden && !self.order.contains(index)) {
            self.order.insert(self.small.min(self.order.len()), index);
        }
    }

    /// Also gives what the attempt takes from the budget.
    pub fn try_out(&mut self, program: &Program) -> (Screening, usize) {
        let Grader { exercise, toolchains, options, .. } = *self.grader;
        let (mut spare, effort) = (self.spare.take(), self.effort);
        let build = |recipe: Recipe| -> Result<Runner, BuildError> {
            let mut runner =
                Runner::build_after(spare.take(), effort, program, recipe.task, toolchains, recipe.start)?;
            runner.limit_time(self.short_limit(runner.whole_limit()));
            Ok(runner)
        };
        let recipe = Recipe { program, task: &exercise.task, exercise, toolchains, start: options.start };
        let Ok(mut execution) = Execution::build_by(recipe, build) else {
            return (Screening::Hopeless, 1);
        };

        let may_take_text = program.binding.as_ref().is_some_and(|it| it.may_take_text(&program.contract));
        let mut failure = self.first_failure(&mut execution);
        if may_take_text && matches!(failure, Some((_, Ending::Crashed(_)))) {
            execution.runner.variant.rows_as_text = true;
            failure = self.first_failure(&mut execution).and(failure);
        }
        self.spare = Some(execution.runner);
        let Some((place, ending)) = failure else { return (Screening::Passes, 1) };
        let is_large = self.order[place] >= self.small;
        // The small cases stay in front, to catch the programs that never stop.
        let front = if is_large { self.small.min(place) } else { 0 };
        self.order[front..=place].rotate_right(1);
        match ending {
            Ending::Timeout(..) => (Screening::Hopeless, COST_OF_TIMEOUT[usize::from(is_large)]),
            Ending::OutputLimit | Ending::MemoryLimit => (Screening::Hopeless, COST_OF_TIMEOUT[0]),
            Ending::StackOverflow(_) => (Screening::Fails, 3),
            _ => (Screening::Fails, 1),
        }
    }

    /// The limit on a small case. Few edits of code that does not build get to run, so those have it all.
    fn short_limit(&self, whole: TimeLimit) -> TimeLimit {
        let Some(usual) = self.usual_seconds else { return whole };
        let least = Duration::from_secs_f64(usual * MARGIN).max(Duration::from_millis(150));
        whole.with_cpu(whole.cpu.mul_f64(SHORT_LIMIT).max(least))
    }

    /// The place in `order` of the first case that it surely fails, and how that run ended.
    fn first_failure(&mut self, execution: &mut Execution) -> Option<(usize, Ending)> {
        let whole = execution.runner.whole_limit();
        for (place, &index) in self.order.iter().enumerate() {
            let case: &Case = &self.grader.exercise.cases[index];
            execution.runner.limit_time(if index < self.small { self.short_limit(whole) } else { whole });
            let Ok(outcome) = execution.run(case, execution.start) else {
                return Some((place, Ending::Finished(1)));
            };
            let outcomes = [outcome];
            let is_stopped = outcomes[0].has_timed_out() || outcomes[0].ending == Ending::OutputLimit;
            if is_stopped || execution.judge(&[case], &outcomes, &mut self.judge).verdicts[0].is_failure() {
                let [outcome] = outcomes;
                return Some((place, outcome.ending));
            }
        }
        None
    }
}
