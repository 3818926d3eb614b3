//! One student's files for one exercise become a record.

use std::sync::OnceLock;

use super::calls::Calls;
use super::evidence::{case_result, sources};
use super::execution::{CaseRuns, Execution, OnHang, Recipe, WhenSlow};
use super::inference::{self, Finding, FirstTry, Trials};
use super::lookalike::{self, KnownWrong};
use super::parallel::IdleWorkers;
use super::recursion::Watcher;
use super::time_limits::for_watching;
use super::tracer::LazyTracer;
use super::{code_rules, judge_for, score, shrink, unbuilt};
use crate::exercise::{Exercise, Task};
use crate::judge::Judge;
use crate::language::probes::{self, Reach};
use crate::language::{BuildError, Program, Start, Toolchains};
use crate::model::{
    Case, FileBytes, Mistake, Others, Outcome, Record, Status, Student, UsedContract, Verdict, VerdictKind,
};
use crate::submission::Setup;

#[derive(Debug, Clone, Copy)]
pub struct Options {
    pub start: Start,
    pub shrink: bool,
    /// Looks for the slip, even if it earns no credit.
    pub slips: bool,
}

/// What the workers share for one exercise.
pub struct Grader<'a> {
    pub exercise: &'a Exercise,
    pub toolchains: &'a Toolchains,
    pub options: Options,
    /// Cases to grade in place of the exercise's own.
    only: Option<Vec<Case>>,
    /// The marks are only evidence of what a course asks for, so a typed-in grid may be replaced.
    pub(super) learns_course: bool,
    /// Under `check --trace`.
    pub lists_calls: bool,
    pub on_hang: Option<OnHang>,
    known_wrong: OnceLock<KnownWrong>,
}

/// Grades submissions one after another.
pub struct Worker<'a> {
    pub grader: &'a Grader<'a>,
    judge: Judge<'a>,
    idle: IdleWorkers,
}

/// A program that has been run on every case.
struct Examined<'a> {
    execution: Execution<'a>,
    runs: CaseRuns,
    tracer: LazyTracer<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(exercise: &'a Exercise, toolchains: &'a Toolchains, options: Options) -> Self {
        Self {
            exercise,
            toolchains,
            options,
            only: None,
            learns_course: false,
            lists_calls: false,
            on_hang: None,
            known_wrong: OnceLock::new(),
        }
    }

    pub fn only(self, cases: Vec<Case>) -> Self {
        Self { only: Some(cases), ..self }
    }

    pub fn worker(&'a self) -> Worker<'a> {
        self.worker_beside(IdleWorkers::default())
    }

    /// A worker that shares a slow program's cases with those that are idle.
    pub fn worker_beside(&'a self, idle: IdleWorkers) -> Worker<'a> {
        Worker { grader: self, judge: judge_for(self.exercise, self.toolchains), idle }
    }

    pub fn cases(&self) -> &[Case] {
        self.only.as_deref().unwrap_or(&self.exercise.cases)
    }

    /// False where only some cases, or a student's own, are graded.
    pub(super) fn has_every_case(&self) -> bool {
        self.only.is_none()
    }

    pub fn unmarked(&self, student: &Student, status: Status, reason: &str) -> Record {
        Record::unmarked(
            student.clone(),
            &self.exercise.name,
            self.exercise.points,
            status,
            Some(reason.to_owned()),
        )
    }
}

impl<'a> Worker<'a> {
    /// The score is not yet rounded, since lateness may follow.
    pub(super) fn grade_chosen(
        &mut self,
        student: &Student,
        files: &[FileBytes],
        chosen: Result<Program, BuildError>,
        task: &Task,
    ) -> Record {
        self.grade_program(student, files, chosen, task).0
    }

    /// Also gives the program as it was marked, which may be under an inferred contract.
    pub(super) fn grade_program(
        &mut self,
        student: &Student,
        files: &[FileBytes],
        chosen: Result<Program, BuildError>,
        task: &Task,
    ) -> (Record, Option<Program>) {
        let exercise = self.grader.exercise;
        let mut record =
            Record::unmarked(student.clone(), &exercise.name, exercise.points, Status::Graded, None);
        let (mut program, mut examined) = match chosen {
            Ok(program) => {
                let examined = self.examine(&program, task);
                (Some(program), examined)
            }
            Err(build_error) => (None, Err(build_error)),
        };
        let (mut grounds, mut doubt) = (None, None);
        match self.reconsider(files, program.as_ref(), &examined, task) {
            Ok(Finding::Stands) => {}
            Ok(Finding::Inferred(inferred, why)) => {
                examined = self.examine(&inferred, task);
                (program, grounds) = (Some(*inferred), Some(why));
            }
            Ok(Finding::Doubt(reason)) => doubt = Some(reason),
            Err(build_error) => examined = Err(build_error),
        }

        record.sources = sources(files, program.as_ref());
        if let Some(program) = &program {
            record.language = Some(program.language);
            record.form = Some(program.form());
            record.entry = Some(program.main_file().path.clone());
            record.notes.clone_from(&program.notes);
        }
        match (examined, &program) {
            (Ok(mut examined), Some(program)) => {
                if !program.reads_case() && doubt.is_none() && self.grader.has_every_case() {
                    lookalike::settle_fixed_output(self.grader.cases(), &mut examined.runs);
                }
                self.note_cases(program, &examined, task, &mut record);
                if let Some(grounds) = grounds {
                    let fit =
                        inference::Fit::of(self.grader.cases(), &examined.runs.judged, exercise.shape());
                    inference::note(program, fit, &grounds, task, self.grader.cases(), &mut record);
                }
                match doubt {
                    Some(_) => (record.status, record.reason) = (Status::NeedsReview, doubt),
                    None => self.mark(self.recipe(program, task), examined, &mut record),
                }
            }
            (Err(error), _) => {
                unbuilt::explain(error, self.grader.cases(), task, &mut record);
                if record.status == Status::NeedsReview {
                    record.reason = doubt.or(record.reason);
                }
            }
            (Ok(_), None) => {}
        }
        record.mistakes = record.hints.iter().map(|mistake| mistake.name.clone()).collect();
        (record, program)
    }

    fn recipe<'p>(&self, program: &'p Program, task: &'p Task) -> Recipe<'a, 'p> {
        let Grader { exercise, toolchains, options, .. } = *self.grader;
        Recipe { program, task, exercise, toolchains, start: options.start }
    }

    /// Builds the program and runs every case.
    ///
    /// Where its recursion must be watched, it is first built with probes, so that a correct program is
    /// compiled only once. Any other result than a pass of every case comes from the code as it was written.
    fn examine(&mut self, program: &Program, task: &Task) -> Result<Examined<'a>, BuildError> {
        let Grader { exercise, toolchains, on_hang, .. } = *self.grader;
        let cases = self.grader.cases();
        super::self_test::require(program.language, program.form(), toolchains)?;
        let is_context = |case: &&Case| !case.hidden && cases.iter().all(|asked| asked.name != case.name);
        let context: Vec<&Case> = exercise.cases.iter().filter(is_context).collect();

        let recipe = self.recipe(program, task);
        let when_slow = WhenSlow { idle: &self.idle, recipe, on_hang };
        let (mut tracer, mut unedited) = (LazyTracer::Unbuilt, None);
        if exercise.code.needs_recursion && recipe.usual_reach() == Reach::Cycles && !recipe.minds_warnings()
        {
            let probed = probes::place(program, Reach::Cycles);
            let is_edited = probed.is_edited;
            tracer = LazyTracer::of(recipe.tracer(probed));
            let mut not_built = None;
            let build = tracer.get(&recipe).map_or(&mut not_built, |tracer| &mut tracer.build);
            if !is_edited {
                unedited = build.take();
            } else if let Some(runs) =
                build.as_mut().and_then(|it| it.pass_all(cases, &context, &mut self.judge))
                && let Some(execution) = build.take()
            {
                return Ok(Examined { execution, runs, tracer });
            }
        }
        let mut execution = match unedited {
            Some(execution) => execution,
            None => Execution::build(recipe)?,
        };
        let runs = execution.run_cases(cases, &context, &mut self.judge, Some(&when_slow))?;
        Ok(Examined { execution, runs, tracer })
    }

    /// Whether the submission failed only because it keeps some other contract.
    fn reconsider(
        &mut self,
        files: &[FileBytes],
        program: Option<&Program>,
        examined: &Result<Examined, BuildError>,
        task: &Task,
    ) -> Result<Finding, BuildError> {
        let Grader { exercise, toolchains, options, learns_course, .. } = *self.grader;
        if !exercise.has_contract() || task.others == Others::Refuse {
            return Ok(Finding::Stands);
        }
        let first = FirstTry {
            program,
            result: examined.as_ref().map(|examined| &examined.runs),
            cases: self.grader.cases(),
            has_every_case: self.grader.has_every_case(),
        };
        let mut setup = Setup::new(exercise, task);
        setup.replaces_typed_in_grid = learns_course;
        let Some(alternatives) = first.alternatives(files, &setup) else { return Ok(Finding::Stands) };
        let mut trials = Trials::new(exercise, task, toolchains, options.start, &mut self.judge);
        inference::decide(alternatives, program, &mut trials)
    }

    fn note_cases(&self, program: &Program, examined: &Examined, task: &Task, record: &mut Record) {
        let (exercise, cases, runs) = (self.grader.exercise, self.grader.cases(), &examined.runs);
        record.notes.extend(examined.execution.runner.notes());
        let result = |(case, (outcome, verdict)): (&Case, (&Outcome, &Verdict))| {
            case_result(exercise, &program.contract, (case, outcome), verdict.clone(), cases.len() == 1)
        };
        record.cases =
            cases.iter().zip(runs.outcomes.iter().zip(&runs.judged.verdicts)).map(result).collect();
        record.wordings = record.open_wordings();
        let promise = || inference::excusing_promise(exercise.puzzle()?, cases, &runs.judged.verdicts);
        record.allowed_by = runs.judged.allowed_by.clone().or_else(promise);
        if program.driver(task).is_none() && exercise.has_contract() {
            let mut settings = program.contract.settings(program.form());
            settings.result = program.binding.as_ref().map(|_| runs.judged.source.place.to_string());
            record.contract = Some(UsedContract { settings, ..UsedContract::default() });
        }
    }

    /// Turns the verdicts into a score with its reasons, unless a person must look first.
    fn mark(&mut self, recipe: Recipe<'a, '_>, examined: Examined<'a>, record: &mut Record) {
        let Grader { exercise, options, learns_course, lists_calls, .. } = *self.grader;
        let Examined { mut execution, runs, mut tracer } = examined;
        let cases = self.grader.cases();
        let passed: Vec<bool> = record.cases.iter().map(|case| case.verdict.passed()).collect();
        let has_failed = passed.contains(&false);
        if let Some((status, reason)) = why_no_mark(record, execution.runner.doubt()).filter(|_| has_failed) {
            (record.status, record.reason) = (status, Some(reason));
        }
        let is_graded = record.status == Status::Graded;
        let mut shrunk = None;
        if is_graded && has_failed {
            record.hints = self.mistakes(&runs);
            (record.shrunk, shrunk) = options
                .shrink
                .then(|| shrink::shrink(exercise, cases, &runs, &mut execution))
                .flatten()
                .unzip();
        }

        let mut calls = Calls {
            exercise,
            cases,
            runs: &runs,
            shrunk: shrunk.as_ref(),
            graded: &mut execution,
            is_chosen: self.grader.only.is_some() && cases.len() == 1,
            is_asked: lists_calls,
        };
        if !learns_course && (is_graded || lists_calls) {
            calls.add_prints(record);
            if calls.is_worth_tracing() {
                calls.add_trace(tracer.get(&recipe), record);
            }
        }
        if !is_graded {
            return;
        }
        let share = score::share(cases, &passed, &exercise.all_or_nothing, exercise.shape());
        (record.score, record.deductions) = (Some(exercise.points * share.earned), share.deductions);
        let decision = exercise.code.needs_recursion.then(|| {
            let limit = for_watching(execution.runner.whole_limit(), &runs.outcomes);
            let mut watcher = Watcher { recipe, graded: &mut execution, judge: &mut self.judge, limit };
            watcher.decide(tracer.get(&recipe), has_failed)
        });
        code_rules::apply(&exercise.code, &exercise.task, recipe.program, decision, record);
    }

    fn mistakes(&mut self, runs: &CaseRuns) -> Vec<Mistake> {
        let Grader { exercise, toolchains, only, known_wrong, .. } = self.grader;
        let mut mistakes = runs.judged.mistakes.clone();
        if only.is_none() && !exercise.hints.is_empty() {
            let known = known_wrong.get_or_init(|| KnownWrong::learn(exercise, toolchains, &mut self.judge));
            if let Some(alike) = known.like(runs) {
                mistakes.retain(|mistake| mistake.name != alike.name);
                mistakes.insert(0, alike);
            }
        }
        if mistakes.is_empty() && exercise.compiled_reference().is_none() && only.is_none() {
            mistakes.extend(lookalike::of_any_exercise(&exercise.cases, runs));
        }
        for mistake in &mut mistakes {
            mistake.hint = exercise.hints.get(&mistake.name).unwrap_or(&mistake.hint).clone();
        }
        mistakes
    }
}

/// Why the failed cases of this record cannot be turned into a mark, if they cannot.
fn why_no_mark(record: &Record, doubt: Option<String>) -> Option<(Status, String)> {
    let first = |verdict: VerdictKind| {
        let case = record.cases.iter().find(|case| case.verdict.kind == verdict)?;
        // The reason reaches the student.
        Some(if case.hidden {
            "a hidden case could not be judged".to_owned()
        } else {
            format!("{}: {}", case.name, case.verdict.message)
        })
    };
    let failed = first(VerdictKind::GraderError).map(|reason| (Status::NotGraded, reason));
    failed.or_else(|| Some((Status::NeedsReview, first(VerdictKind::Undecided).or(doubt)?)))
}
