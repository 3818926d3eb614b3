//! Shows a student their own calls and prints on one case. Never changes a mark.
//!
//! The case is the first failure that the student may see, or the smaller input that was made from it. It is
//! run again with the probes on, and `trace` explains the calls. If nothing failed, a small case is shown.

use super::execution::{CaseRuns, Execution};
use super::time_limits::for_watching;
use super::tracer::{Traced, Tracer};
use crate::contract::Shape;
use crate::exercise::Exercise;
use crate::model::{Case, Record, VerdictKind};
use crate::text::{count, excerpt};
use crate::trace::{self, Explanation, ReplayInput};

const MOST_CALLS: usize = 2000;
/// What every student's page may hold. `check --trace` keeps all.
const MOST_STEPS: usize = 800;
/// Each of the failures that feedback shows in full gets its prints.
const MOST_WITH_PRINTS: usize = 3;
const PRINTED_LINES: usize = 40;

pub struct Calls<'w, 'a> {
    pub exercise: &'a Exercise,
    pub cases: &'w [Case],
    pub runs: &'w CaseRuns,
    /// The smaller input that fails as a case does.
    pub shrunk: Option<&'w Case>,
    pub graded: &'w mut Execution<'a>,
    /// The student has named the one case.
    pub is_chosen: bool,
    /// Under `check --trace`.
    pub is_asked: bool,
}

fn hit_a_limit(verdict: VerdictKind) -> bool {
    use VerdictKind::{MemoryLimit, OutputLimit, StackOverflow, Timeout};
    matches!(verdict, StackOverflow | Timeout | MemoryLimit | OutputLimit)
}

impl<'w, 'a> Calls<'w, 'a> {
    /// The cases that the student may see, smallest first, with their verdicts.
    fn open_cases(&self) -> impl Iterator<Item = (&'w Case, VerdictKind)> + use<'w> {
        let (is_chosen, kinds) = (self.is_chosen, self.runs.judged.verdicts.iter().map(|it| it.kind));
        self.cases.iter().zip(kinds).filter(move |(case, _)| !case.hidden || is_chosen)
    }

    pub fn is_worth_tracing(&self) -> bool {
        self.is_asked || self.open_cases().any(|(_, verdict)| verdict != VerdictKind::Pass)
    }

    /// What a bare function printed beside its answer, which grading threw away.
    pub fn add_prints(&mut self, record: &mut Record) {
        if !self.graded.runner.drops_prints() {
            return;
        }
        let is_chosen = self.is_chosen;
        let shown = self.open_cases().filter(|(_, verdict)| is_chosen || *verdict != VerdictKind::Pass);
        let shown = shown.take(MOST_WITH_PRINTS).filter(|(_, verdict)| *verdict != VerdictKind::Timeout);
        let mut printed = |case: &Case| {
            let output =
                String::from_utf8_lossy(&self.graded.run_with_prints(case).ok()?.stdout).into_owned();
            (!output.trim().is_empty()).then(|| excerpt(&output, PRINTED_LINES))
        };
        for (case, _) in shown {
            if let Some(result) = record.cases.iter_mut().find(|result| result.name == case.name) {
                result.printed = printed(case);
            }
        }
        if let (Some(shrunk), Some(case)) = (&mut record.shrunk, self.shrunk) {
            shrunk.printed = printed(case);
        }
    }

    pub fn add_trace(&mut self, tracer: Option<&mut Tracer<'a>>, record: &mut Record) {
        record.trace = self.is_asked.then(Vec::new);
        let was_traced = tracer.and_then(|tracer| self.trace(tracer, record)).is_some();
        if self.is_asked && !was_traced {
            let why = match self.open_cases().next() {
                Some(_) => "the grader could not follow the calls of this program",
                None => "every case is hidden. Give an input of your own with --input",
            };
            record.notes.push(format!("There is no trace, because {why}."));
        }
    }

    fn run(&mut self, tracer: &mut Tracer<'a>, case: &Case) -> Option<Traced> {
        let limit = for_watching(self.graded.runner.whole_limit(), &self.runs.outcomes);
        tracer.run(self.graded, case, MOST_CALLS, limit)
    }

    fn trace(&mut self, tracer: &mut Tracer<'a>, record: &mut Record) -> Option<()> {
        let failure = self.open_cases().find(|(_, verdict)| *verdict != VerdictKind::Pass);
        let (case, verdict, run) = match failure {
            Some((case, verdict)) => {
                let case = self.shrunk.unwrap_or(case);
                (case, verdict, self.run(tracer, case)?)
            }
            None => self.smallest_that_nests(tracer)?,
        };
        let explanation = self.explain(case, verdict, &run);
        let place = if self.shrunk.is_some() { "the smaller input" } else { &case.name };
        record.calls_show = explanation.as_ref().map(|it| format!("On {place}, {}.", it.text));
        if explanation.is_none()
            && !hit_a_limit(verdict)
            && let Some((other, verdict)) = self.open_cases().find(|(_, verdict)| hit_a_limit(*verdict))
        {
            let explanation = self.run(tracer, other).and_then(|run| self.explain(other, verdict, &run));
            record.calls_show = explanation.map(|it| format!("On {}, {}.", other.name, it.text));
        }

        if self.is_asked {
            record.trace = Some((0..run.tree.calls.len()).map(|call| run.tree.traced(call)).collect());
            if run.tree.is_cut && explanation.is_none() {
                record.notes.push(format!("The trace stops after {}.", count(MOST_CALLS, "call")));
            }
        }
        let judged = self.runs.judged.judge_another(case, &run.outcome, self.exercise, &self.graded.contract);
        let own_verdict = judged.filter(|it| !run.tree.is_cut && it.kind == verdict && !it.passed());
        let input = ReplayInput {
            case: &case.name,
            is_shrunk: self.shrunk.is_some(),
            instance: &self.exercise.instance(case),
            verdict: own_verdict.as_ref(),
            explanation: explanation.as_ref(),
            most_steps: if self.is_asked { 4 * MOST_CALLS } else { MOST_STEPS },
        };
        let is_shown = self.is_asked || !run.tree.calls.is_empty();
        record.replay = is_shown.then(|| trace::replay(&run.tree, &input));
        Some(())
    }

    /// For a program that passes: the first case with more to see than one call and its base cases.
    fn smallest_that_nests(&mut self, tracer: &mut Tracer<'a>) -> Option<(&'w Case, VerdictKind, Traced)> {
        let mut first = None;
        for (case, verdict) in self.open_cases() {
            let run = self.run(tracer, case)?;
            let calls = &run.tree.calls;
            if calls.iter().any(|call| call.outer.is_some_and(|outer| calls[outer].outer.is_some())) {
                return Some((case, verdict, run));
            }
            first.get_or_insert((case, verdict, run));
        }
        first
    }

    fn explain(&self, case: &Case, verdict: VerdictKind, run: &Traced) -> Option<Explanation> {
        if hit_a_limit(verdict) {
            let instance = self.exercise.instance(case);
            return trace::endless(&run.tree, verdict == VerdictKind::StackOverflow, &instance);
        }
        let is_search = !matches!(self.exercise.shape(), Shape::Moves | Shape::Count);
        let has_answer = self.exercise.puzzle().is_some_and(|puzzle| !puzzle.has_empty_answer(&case.input));
        let gave_up = matches!(verdict, VerdictKind::WrongAnswer | VerdictKind::NoAnswer);
        (is_search && has_answer && gave_up).then(|| trace::dropped_result(&run.tree))?
    }
}
