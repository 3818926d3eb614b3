//! Building one program, running it on the cases, and confirming a warm failure cold.

use std::mem::discriminant;
use std::time::Duration;

use super::parallel::IdleWorkers;
use super::pegs;
use super::schedule::Schedule;
use super::time_limits::first_try;
use crate::contract::{Contract, Instance, Shape};
use crate::exercise::{Compare, Exercise, Task};
use crate::judge::{Judge, Judged};
use crate::language::{BuildError, Program, Runner, Start, Toolchains};
use crate::model::{Case, Form, Outcome, TimeLimit, Verdict, VerdictKind};
use crate::sandbox::SandboxError;

/// Is told at once of the first case that uses up the whole limit.
pub type OnHang = fn(&Exercise, &Case, &Outcome);

/// All that it takes to build a program.
#[derive(Clone, Copy)]
pub struct Recipe<'a, 'p> {
    pub program: &'p Program,
    pub task: &'p Task,
    pub exercise: &'a Exercise,
    pub toolchains: &'a Toolchains,
    pub start: Start,
}

impl Recipe<'_, '_> {
    pub fn runner(&self) -> Result<Runner, BuildError> {
        let build = |start| Runner::build(self.program, self.task, self.toolchains, start);
        match build(self.start) {
            // Only the ordinary compiler's word may cost marks.
            Err(BuildError::Broken(..) | BuildError::Grader(_)) if self.start == Start::Warm => {
                build(Start::Cold)
            }
            built => built,
        }
    }
}

/// What a run offers a program that proves slow.
pub struct WhenSlow<'p> {
    pub idle: &'p IdleWorkers,
    /// By which an idle worker builds its own copy.
    pub recipe: Recipe<'p, 'p>,
    pub on_hang: Option<OnHang>,
}

pub struct Execution<'a> {
    exercise: &'a Exercise,
    pub contract: Contract,
    pub runner: Runner,
    pub start: Start,
    form: Form,
    /// Whether passing the grid's rows as texts has yet to be tried.
    may_take_text: bool,
    /// The task that it was built with, if that is not the one that was given.
    changed_task: Option<Task>,
}

/// The outcome of each case, and what the judge made of them.
pub struct CaseRuns {
    pub outcomes: Vec<Outcome>,
    pub judged: Judged,
}

impl CaseRuns {
    /// How many cases got an answer of the right shape, right or wrong.
    fn answers(&self) -> usize {
        let kinds = self.judged.verdicts.iter().map(|verdict| verdict.kind);
        kinds.filter(|kind| matches!(kind, VerdictKind::Pass | VerdictKind::WrongAnswer)).count()
    }
}

impl<'a> Execution<'a> {
    pub fn build(recipe: Recipe<'a, '_>) -> Result<Self, BuildError> {
        Self::build_by(recipe, |recipe| recipe.runner())
    }

    /// `build` is called a second time, with another task, if the first build shows that one is needed.
    pub fn build_by(
        recipe: Recipe<'a, '_>,
        mut build: impl FnMut(Recipe) -> Result<Runner, BuildError>,
    ) -> Result<Self, BuildError> {
        let Recipe { program, task, exercise, start, .. } = recipe;
        let (mut runner, mut changed_task) = (build(recipe)?, None);
        if let Some(puzzle) = exercise.puzzle().filter(|puzzle| puzzle.vocabulary().answer == Shape::Moves) {
            changed_task = pegs::settle(&mut runner, start, puzzle, program, task)?;
        }
        if let Some(task) = &changed_task {
            runner = build(Recipe { task, ..recipe })?;
        }
        let contract = program.contract.clone();
        let may_take_text = program.binding.as_ref().is_some_and(|it| it.may_take_text(&contract));
        Ok(Self { exercise, contract, runner, start, form: program.form(), may_take_text, changed_task })
    }

    /// Whether answers are found by the readers, which need the program's other outputs too.
    fn is_read(&self) -> bool {
        matches!(self.exercise.compare, Compare::Rules | Compare::Numbers)
    }

    /// For a contract that needs no other build.
    pub fn change_contract(&mut self, contract: &Contract) {
        self.contract = contract.clone();
        self.runner.contract = contract.clone();
    }

    pub fn run(&mut self, case: &Case, start: Start) -> Result<Outcome, SandboxError> {
        self.runner.run(&self.instance(case), start)
    }

    fn instance(&self, case: &Case) -> Instance {
        match self.form {
            Form::Program => self.exercise.program_instance(case, &self.contract),
            Form::Function => self.exercise.instance(case),
        }
    }

    /// Keeps what a function prints, even where that cannot be its answer.
    pub fn run_with_prints(&mut self, case: &Case) -> Result<Outcome, SandboxError> {
        self.runner.keeps_prints = true;
        let outcome = self.run(case, self.start);
        self.runner.keeps_prints = false;
        outcome
    }

    /// Gives what `run` does this limit, and later runs the whole one.
    pub fn within<T>(&mut self, limit: TimeLimit, run: impl FnOnce(&mut Self) -> T) -> T {
        self.runner.limit_time(limit);
        let result = run(self);
        self.runner.limit_time(self.runner.whole_limit());
        result
    }

    /// Runs and judges as `run_cases` does, but gives up at the first sign that some case fails or is slow.
    pub fn pass_all(&mut self, cases: &[Case], context: &[&Case], judge: &mut Judge) -> Option<CaseRuns> {
        let all: Vec<&Case> =
            cases.iter().chain(context.iter().copied().filter(|_| self.is_read())).collect();
        let (mut outcomes, mut slowest) = (Vec::new(), Duration::ZERO);
        for case in &all {
            let limit = first_try(self.runner.whole_limit(), slowest);
            let outcome = self.within(limit, |it| it.run(case, it.start)).ok();
            let outcome = outcome.filter(|outcome| outcome.ran_to_the_end() || case.should_raise())?;
            slowest = slowest.max(outcome.cpu);
            outcomes.push(outcome);
        }
        let mut judged = self.judge(&all, &outcomes, judge);
        outcomes.truncate(cases.len());
        judged.verdicts.truncate(cases.len());
        judged.verdicts.iter().all(Verdict::passed).then_some(CaseRuns { outcomes, judged })
    }

    /// Runs and judges `cases`. Any `context` is run too, and earns nothing, since a few outputs may not show
    /// how the program states its answers.
    ///
    /// A function that cannot work with a grid's rows as lists gets them as texts, if it then gives more
    /// answers, right or wrong.
    pub fn run_cases(
        &mut self,
        cases: &[Case],
        context: &[&Case],
        judge: &mut Judge,
        when_slow: Option<&WhenSlow>,
    ) -> Result<CaseRuns, SandboxError> {
        let as_lists = self.run_and_confirm(cases, context, judge, when_slow)?;
        let has_all_answers = as_lists.answers() == cases.len();
        if !self.may_take_text || has_all_answers || as_lists.outcomes.iter().any(Outcome::has_timed_out) {
            return Ok(as_lists);
        }
        self.may_take_text = false;
        self.runner.variant.rows_as_text = true;
        let as_texts = self.run_and_confirm(cases, context, judge, when_slow)?;
        self.runner.variant.rows_as_text = as_texts.answers() > as_lists.answers();
        Ok(if self.runner.variant.rows_as_text { as_texts } else { as_lists })
    }

    fn run_and_confirm(
        &mut self,
        cases: &[Case],
        context: &[&Case],
        judge: &mut Judge,
        when_slow: Option<&WhenSlow>,
    ) -> Result<CaseRuns, SandboxError> {
        let mut all: Vec<&Case> = cases.iter().collect();
        let could_run_warm = self.runner.can_run_warm();
        let mut outcomes = self.run_scheduled(cases, when_slow)?;
        let ran_warm = could_run_warm && self.start == Start::Warm;
        let mut judged = self.judge(&all, &outcomes, judge);
        let has_failed = judged.verdicts.iter().any(|verdict| !verdict.passed());
        if !context.is_empty()
            && (has_failed || self.is_read())
            && outcomes.iter().all(Outcome::ran_to_the_end)
        {
            for case in context {
                all.push(case);
                outcomes.push(self.run(case, self.start)?);
                if outcomes.last().is_some_and(Outcome::has_timed_out) {
                    break;
                }
            }
            judged = self.judge(&all, &outcomes, judge);
        }

        // The first hang has been run cold already.
        let needs_confirming =
            |&index: &usize| !judged.verdicts[index].passed() && !outcomes[index].has_timed_out();
        if let Some(index) = (0..cases.len()).find(needs_confirming).filter(|_| ran_warm) {
            let cold = self.run(all[index], Start::Cold)?;
            if !self.agrees(cold, index, &all, &mut outcomes, &judged, judge) {
                self.start = Start::Cold;
                return self.run_and_confirm(cases, context, judge, when_slow);
            }
        }
        outcomes.truncate(cases.len());
        judged.verdicts.truncate(cases.len());
        Ok(CaseRuns { outcomes, judged })
    }

    fn run_scheduled(
        &mut self,
        cases: &[Case],
        when_slow: Option<&WhenSlow>,
    ) -> Result<Vec<Outcome>, SandboxError> {
        let (exercise, variant, changed_task) = (self.exercise, self.runner.variant, &self.changed_task);
        let instances: Vec<Instance> = cases.iter().map(|case| self.instance(case)).collect();
        let work: Vec<usize> = cases.iter().map(|case| exercise.work(case)).collect();
        let build_copy = || {
            let recipe = when_slow?.recipe;
            let task = changed_task.as_ref().unwrap_or(recipe.task);
            let mut copy = Recipe { task, ..recipe }.runner().ok()?;
            copy.variant = variant;
            Some(copy)
        };
        let on_hang = |index: usize, outcome: &Outcome| {
            if let Some(on_hang) = when_slow.and_then(|it| it.on_hang) {
                on_hang(exercise, &cases[index], outcome);
            }
        };
        let idle = &when_slow.map(|it| it.idle.clone()).unwrap_or_default();
        let schedule =
            Schedule { instances: &instances, work: &work, idle, build_copy: &build_copy, on_hang: &on_hang };
        schedule.run_all(&mut self.runner, &mut self.start)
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
        if (&cold.stdout, &cold.call) == (&outcomes[index].stdout, &outcomes[index].call) {
            return true;
        }
        let kept = std::mem::replace(&mut outcomes[index], cold);
        let verdict = self.judge(cases, outcomes, judge).verdicts[index].kind;
        outcomes[index] = kept;
        verdict == warm.verdicts[index].kind
    }

    pub fn judge(&self, cases: &[&Case], outcomes: &[Outcome], judge: &mut Judge) -> Judged {
        judge.judge(&cases.iter().copied().zip(outcomes).collect::<Vec<_>>(), &self.contract)
    }
}
