//! Decides whether a program is recursive, by watching it run. `trace::find` weighs what is seen.
//!
//! Two small runs are enough to accept nearly every true recursion. A cap takes much more: the program must
//! be seen to solve the exercise's cases without it, and then be watched again with a probe in every
//! function.

use super::execution::{Execution, Recipe};
use super::tracer::{Traced, Tracer};
use crate::contract::Instance;
use crate::exercise::Exercise;
use crate::judge::Judge;
use crate::language::probes::Reach;
use crate::model::{Case, Location, RecursionCheck, TimeLimit, VerdictKind};
use crate::source::Recursion;
use crate::trace::{self, CallTree, Evidence, RecursionFinding, Site, Work};

const MOST_CALLS: usize = 1000;
/// Fewer runs than this do not show that a program can do without its recursion.
const FEWEST_RUNS: usize = 3;

pub enum Decision {
    /// The work was seen in nested calls.
    Works,
    /// It was seen to be done without them. The syntax tree has no cycle either, unless `has_cycle`.
    NeverNests { has_cycle: bool },
    /// What was seen of the recursion that does not do it, and where that is.
    Decoy(String, Location),
    /// What was seen, which fits both a decoy and true recursion.
    Unclear(String),
    /// Watching did not tell.
    Read(Recursion),
}

impl Decision {
    pub fn check(&self) -> RecursionCheck {
        match self {
            Self::Works => RecursionCheck::Observed,
            Self::NeverNests { .. } | Self::Decoy(..) => RecursionCheck::None,
            Self::Unclear(_) | Self::Read(_) => RecursionCheck::Read,
        }
    }
}

pub struct Watcher<'w, 'a> {
    pub recipe: Recipe<'a, 'w>,
    pub graded: &'w mut Execution<'a>,
    pub judge: &'w mut Judge<'a>,
    /// Of each run.
    pub limit: TimeLimit,
}

/// The runs of one build.
struct Observation {
    finding: RecursionFinding,
    site: Option<Site>,
    /// The contrasts come first.
    runs: Vec<(Case, Traced)>,
    contrasts: usize,
}

impl<'a> Watcher<'_, 'a> {
    pub fn decide(&mut self, tracer: Option<&mut Tracer<'a>>, has_failed: bool) -> Decision {
        let program = self.recipe.program;
        let read = program.outline.recursion(program.root);
        let Some(tracer) = tracer else { return Decision::Read(read) };
        let seen = self.observe(tracer);
        let nests = seen.finding != RecursionFinding::NeverNests;
        if seen.finding == RecursionFinding::DoesTheWork {
            return Decision::Works;
        }
        if !nests && read == Recursion::Absent {
            let was_seen = seen.runs.iter().any(|(_, run)| run.is_complete());
            return if was_seen { Decision::NeverNests { has_cycle: false } } else { Decision::Read(read) };
        }
        if !self.is_conclusive(&seen) {
            // A recursion with a fault need not follow the work.
            return match (nests, has_failed) {
                (true, true) => Decision::Works,
                (true, false) => Decision::Unclear(
                    "it was not seen to solve the inputs on which it was watched".to_owned(),
                ),
                (false, _) => Decision::Read(read),
            };
        }

        let is_seen = |cycle: &Vec<usize>| {
            cycle.iter().any(|&site| seen.runs.iter().any(|(_, run)| run.tree.nests_at(site)))
        };
        if !tracer.hidden_cycles.iter().all(is_seen) {
            return match read {
                Recursion::Unknown(_) => Decision::Read(read),
                _ => Decision::Unclear(
                    "it runs through code that cannot be watched, such as a lambda".to_owned(),
                ),
            };
        }
        match (seen.finding, seen.site) {
            (RecursionFinding::Unclear(what), _) => Decision::Unclear(what),
            (RecursionFinding::Decoy(what), Some(Site { file, lines, .. })) => {
                self.look_further(tracer).unwrap_or(Decision::Decoy(what, Location { file, line: lines[0] }))
            }
            _ => self.look_further(tracer).unwrap_or(Decision::NeverNests { has_cycle: true }),
        }
    }

    /// A recursion that the syntax tree does not show, beside the one that it does.
    fn look_further(&mut self, first: &Tracer) -> Option<Decision> {
        let mut tracer = (first.reach == Reach::Cycles).then(|| self.recipe.tracer_with(Reach::All))??;
        let seen = self.observe(&mut tracer);
        seen.site.filter(|site| !first.sites.contains(site))?;
        match seen.finding {
            RecursionFinding::DoesTheWork => Some(Decision::Works),
            RecursionFinding::Unclear(what) => Some(Decision::Unclear(what)),
            RecursionFinding::NeverNests | RecursionFinding::Decoy(_) => None,
        }
    }

    /// Traces one input after another, until the recursion is seen to work or none is left.
    fn observe(&mut self, tracer: &mut Tracer<'a>) -> Observation {
        let exercise = self.recipe.exercise;
        let (work, contrasts) = contrasts(exercise);
        let mut seen = Observation {
            finding: RecursionFinding::NeverNests,
            site: None,
            runs: Vec::new(),
            contrasts: contrasts.len(),
        };
        // Where only cases can show the recursion, a hidden one may speak for the student. None is shown.
        let cases = exercise.cases.iter().filter(|case| !case.hidden || work == Work::Unknown);
        let mut trees: Vec<CallTree> = Vec::new();
        for case in contrasts.iter().chain(cases) {
            let Some(run) = tracer.run(self.graded, case, MOST_CALLS, self.limit) else { break };
            let has_timed_out = run.outcome.has_timed_out();
            trees.push(run.tree.clone());
            seen.runs.push((case.clone(), run));
            let (contrasts, cases) = trees.split_at(trees.len().min(seen.contrasts));
            let (finding, site) = trace::find(&Evidence { work, contrasts, cases });
            (seen.finding, seen.site) = (finding, site.cloned());

            let has_contrasts = trees.len() == seen.contrasts;
            let is_hopeless = seen.runs.iter().any(|(_, run)| !run.is_complete())
                || (tracer.reach == Reach::All && seen.finding == RecursionFinding::NeverNests);
            if seen.finding == RecursionFinding::DoesTheWork
                || has_timed_out
                || (has_contrasts && is_hopeless)
            {
                break;
            }
        }
        seen
    }

    /// Whether these runs show a program that solves the exercise, and show all of its calls.
    fn is_conclusive(&mut self, seen: &Observation) -> bool {
        let (contrasts, cases) = seen.runs.split_at(seen.contrasts.min(seen.runs.len()));
        // An exercise's own driver may have silenced the probes.
        let is_silenced = self.recipe.program.driver(self.recipe.task).is_some()
            && seen.runs.iter().all(|(_, run)| run.tree.calls.is_empty());
        let ended = cases.iter().filter(|(_, run)| !run.tree.is_cut);
        let (cases, outcomes): (Vec<&Case>, Vec<_>) =
            ended.map(|(case, run)| (case, run.outcome.clone())).unzip();
        if is_silenced
            || cases.is_empty()
            || contrasts.len() + cases.len() < FEWEST_RUNS
            || !contrasts.iter().all(|(_, run)| run.is_complete())
        {
            return false;
        }
        let judged = self.graded.judge(&cases, &outcomes, self.judge);
        // The calls of a program that gets a contrast wrong need not follow its work.
        let is_wrong = |(case, run): &(Case, Traced)| {
            let verdict =
                judged.judge_another(case, &run.outcome, self.recipe.exercise, &self.graded.contract);
            verdict.is_some_and(|it| matches!(it.kind, VerdictKind::WrongAnswer | VerdictKind::NoAnswer))
        };
        let passed = judged.verdicts.iter().filter(|verdict| verdict.passed()).count();
        passed * 4 >= cases.len() * 3 && !contrasts.iter().any(is_wrong)
    }
}

/// The inputs that tell the work of a puzzle from the length of its input, if its promises allow them.
fn contrasts(exercise: &Exercise) -> (Work, Vec<Case>) {
    let Some(puzzle) = exercise.puzzle() else { return (Work::Unknown, Vec::new()) };
    let inputs = puzzle.contrasts();
    let work = match inputs.last().map(|input| puzzle.instance(input)) {
        Some(Instance::Tower { disks, .. }) => Work::Moves((1 << disks) - 1),
        Some(_) => Work::Search,
        None => Work::Unknown,
    };
    (work, inputs.into_iter().map(|input| Case::new("contrast", input)).collect())
}
