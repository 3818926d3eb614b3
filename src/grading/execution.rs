//! Building one program, running it on the cases, and confirming a warm failure cold.

use std::mem::discriminant;
use std::time::Duration;

use super::schedule;
use crate::contract::{AnswerSource, Contract, Instance, PegForm, Shape, Variant};
use crate::exercise::{Compare, Exercise, Task};
use crate::judge::{Judge, Judged, attempt};
use crate::language::{BuildError, Program, Runner, Start, Toolchains};
use crate::model::{Case, Form, Outcome, Verdict, VerdictKind};
use crate::puzzle::{Attempt, Puzzle};
use crate::sandbox::SandboxError;

const SHORTEST_BRIEF_RUN: Duration = Duration::from_millis(500);

/// The placeholder by which an exercise's own driver learns the order of Hanoi's pegs.
const LAST_PEG_LAST: &str = "last_peg_last";

pub struct Execution<'a> {
    exercise: &'a Exercise,
    pub contract: Contract,
    pub runner: Runner,
    pub start: Start,
    form: Form,
    /// Whether passing the grid's rows as texts has yet to be tried.
    may_take_text: bool,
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
    pub fn build(
        program: &Program,
        task: &Task,
        exercise: &'a Exercise,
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
        Self::build_by(build, program, task, exercise, start)
    }

    pub fn build_by(
        mut build: impl FnMut(&Task) -> Result<Runner, BuildError>,
        program: &Program,
        task: &Task,
        exercise: &'a Exercise,
        start: Start,
    ) -> Result<Self, BuildError> {
        let contract = program.contract.clone();
        let may_take_text = program.binding.as_ref().is_some_and(|it| it.may_take_text(&contract));
        let mut execution =
            Self { exercise, contract, runner: build(task)?, start, form: program.form(), may_take_text };
        let Some(puzzle) = exercise.puzzle().filter(|puzzle| puzzle.vocabulary().answer == Shape::Moves)
        else {
            return Ok(execution);
        };

        if let Some(binding) = &program.binding {
            execution.settle_peg_form(puzzle, &binding.peg_forms(&program.contract, &task.example))?;
            if program.contract.has_default_call {
                execution.runner.variant.swaps_pegs = execution.ends_on_spare(puzzle)?;
            }
        } else if program.driver(task).is_some_and(|driver| driver.template.contains(LAST_PEG_LAST))
            && execution.ends_on_spare(puzzle)?
        {
            let mut task = task.clone();
            task.placeholders.insert(0, (LAST_PEG_LAST.to_owned(), "0".to_owned()));
            execution.runner = build(&task)?;
        }
        Ok(execution)
    }

    /// Whether answers are found by the readers, which need the program's other outputs too.
    fn is_read(&self) -> bool {
        matches!(self.exercise.compare, Compare::Rules | Compare::Numbers)
    }

    fn runs_warm(&self) -> bool {
        self.start == Start::Warm && self.runner.can_run_warm()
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

    /// Gives `run` a quarter of the time limit, for runs that decide no failure.
    pub fn briefly<T>(&mut self, run: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.runner.time_limit();
        self.runner.lower_cpu_limit((whole.cpu / 4).max(SHORTEST_BRIEF_RUN));
        let result = run(self);
        self.runner.set_time_limit(whole);
        result
    }

    /// Runs and judges as `run_cases` does, but gives up at the first sign that some case fails or is slow.
    pub fn pass_all(&mut self, cases: &[Case], context: &[&Case], judge: &mut Judge) -> Option<CaseRuns> {
        let all: Vec<&Case> =
            cases.iter().chain(context.iter().copied().filter(|_| self.is_read())).collect();
        let mut outcomes = Vec::new();
        for case in &all {
            let outcome = self.briefly(|it| it.run(case, it.start)).ok();
            outcomes.push(outcome.filter(|outcome| outcome.ran_to_the_end() || case.should_raise())?);
        }
        let mut judged = self.judge(&all, &outcomes, judge);
        outcomes.truncate(cases.len());
        judged.verdicts.truncate(cases.len());
        judged.verdicts.iter().all(Verdict::passed).then_some(CaseRuns { outcomes, judged })
    }

    /// Finds the first form of peg that the function works with. One that does sums on its pegs fails on letters.
    fn settle_peg_form(&mut self, puzzle: &dyn Puzzle, forms: &[PegForm]) -> Result<(), SandboxError> {
        let mut fallback = None;
        for &pegs in forms.iter().filter(|_| forms.len() > 1) {
            self.runner.variant = Variant { pegs, ..Variant::default() };
            let outcome = self.runner.run(&puzzle.instance("2\n"), self.start)?;
            if outcome.has_timed_out() {
                break;
            }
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

    /// Whether the function takes the tower to the spare peg, and so takes its last two pegs the other way round.
    fn ends_on_spare(&mut self, puzzle: &dyn Puzzle) -> Result<bool, SandboxError> {
        for input in puzzle.trials() {
            let instance = puzzle.instance(input);
            let outcome = self.runner.run(&instance, self.start)?;
            let source = AnswerSource::settle(&self.contract, Shape::Moves, &[&outcome]);
            let answer = source.answer(&outcome, |operand| self.contract.value(operand, &instance));
            let trial = Attempt { answer: answer.as_ref(), ..attempt(input, &outcome) };
            if let Some(ends_on_spare) = puzzle.ends_on_spare(&trial) {
                return Ok(ends_on_spare);
            }
            if outcome.has_timed_out() {
                break;
            }
        }
        Ok(false)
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
    ) -> Result<CaseRuns, SandboxError> {
        let as_lists = self.run_and_confirm(cases, context, judge)?;
        let has_all_answers = as_lists.answers() == cases.len();
        if !self.may_take_text || has_all_answers || as_lists.outcomes.iter().any(Outcome::has_timed_out) {
            return Ok(as_lists);
        }
        self.may_take_text = false;
        self.runner.variant.rows_as_text = true;
        let as_texts = self.run_and_confirm(cases, context, judge)?;
        self.runner.variant.rows_as_text = as_texts.answers() > as_lists.answers();
        Ok(if self.runner.variant.rows_as_text { as_texts } else { as_lists })
    }

    fn run_and_confirm(
        &mut self,
        cases: &[Case],
        context: &[&Case],
        judge: &mut Judge,
    ) -> Result<CaseRuns, SandboxError> {
        let mut all: Vec<&Case> = cases.iter().collect();
        let instances: Vec<Instance> = cases.iter().map(|case| self.instance(case)).collect();
        let mut outcomes = schedule::run_all(&mut self.runner, &mut self.start, cases, &instances)?;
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
        if let Some(index) = (0..cases.len()).find(needs_confirming).filter(|_| self.runs_warm()) {
            let cold = self.run(all[index], Start::Cold)?;
            if !self.agrees(cold, index, &all, &mut outcomes, &judged, judge) {
                self.start = Start::Cold;
                return self.run_and_confirm(cases, context, judge);
            }
        }
        outcomes.truncate(cases.len());
        judged.verdicts.truncate(cases.len());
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

/// Sums of letters fail quietly in JavaScript, and MATLAB prints a letter as its code or a number as a
/// letter. All show in what comes out.
fn shows_its_pegs(outcome: &Outcome, form: PegForm) -> bool {
    let Some(call) = &outcome.call else { return false };
    let mut said = String::from_utf8_lossy(&outcome.stdout).into_owned();
    for value in call.outputs.iter().flatten().chain(call.changed.iter().map(|changed| &changed.after)) {
        said += &format!(" {}", value.plain());
    }
    let words: Vec<&str> = said.split(|c: char| !c.is_alphanumeric()).collect();
    let is_named = |peg: &crate::model::Value| {
        peg.plain().split(|c: char| !c.is_alphanumeric()).all(|word| words.contains(&word))
    };
    let is_garbled =
        words.iter().any(|word| ["NaN", "undefined"].contains(word)) || said.contains(['\u{1}', '\u{2}']);
    !is_garbled && (form != PegForm::Names || call.pegs.first().is_none_or(is_named))
}
