//! A build of a program with probes, and the runs on it that record calls.

use std::time::Duration;

use super::execution::{Execution, Recipe};
use super::time_limits::first_try;
use crate::language::probes::{self, Probed, Reach};
use crate::model::{Case, Outcome, TimeLimit};
use crate::source::Recursion;
use crate::trace::{CallTree, Site};

pub struct Tracer<'a> {
    pub reach: Reach,
    pub sites: Vec<Site>,
    /// For each cycle of calls that runs through code without a probe, the sites that lie on it.
    pub hidden_cycles: Vec<Vec<usize>>,
    /// `None` if the build that was graded has the probes.
    pub build: Option<Execution<'a>>,
}

/// A program's usual tracer, which is built once, when it is first needed.
pub enum LazyTracer<'a> {
    Unbuilt,
    /// The program does not build with its probes.
    Failed,
    Built(Box<Tracer<'a>>),
}

impl<'a> LazyTracer<'a> {
    pub fn of(built: Option<Tracer<'a>>) -> Self {
        built.map_or(Self::Failed, |tracer| Self::Built(Box::new(tracer)))
    }

    pub fn get(&mut self, recipe: &Recipe<'a, '_>) -> Option<&mut Tracer<'a>> {
        if matches!(self, Self::Unbuilt) {
            *self = Self::of(recipe.tracer_with(recipe.usual_reach()));
        }
        match self {
            Self::Built(tracer) => Some(tracer),
            Self::Unbuilt | Self::Failed => None,
        }
    }
}

/// One traced run. The outcome holds only what the program itself printed.
pub struct Traced {
    pub tree: CallTree,
    pub outcome: Outcome,
}

impl Traced {
    pub fn is_complete(&self) -> bool {
        !self.tree.is_cut && self.outcome.ran_to_the_end()
    }
}

impl<'a> Recipe<'a, '_> {
    /// The fewest probes that can show the program's recursion.
    pub fn usual_reach(&self) -> Reach {
        let is_found = self.program.outline.recursion(self.program.root) == Recursion::Found;
        if is_found { Reach::Cycles } else { Reach::All }
    }

    /// `None` if the program does not build with its probes.
    pub fn tracer(&self, probed: Probed) -> Option<Tracer<'a>> {
        let Probed { program, reach, hidden_cycles, is_edited } = probed;
        let build = |recipe: Recipe| {
            let mut runner = recipe.runner()?;
            if is_edited {
                // A failure of edited code decides nothing, so its trials are not worth a whole limit.
                runner.limit_time(first_try(runner.whole_limit(), Duration::ZERO));
            }
            Ok(runner)
        };
        let build = Execution::build_by(Recipe { program: &program, ..*self }, build).ok()?;
        Some(Tracer { reach, sites: program.sites, hidden_cycles, build: Some(build) })
    }

    pub fn tracer_with(&self, reach: Reach) -> Option<Tracer<'a>> {
        self.tracer(probes::place(self.program, reach))
    }

    /// A probe uses every parameter, and so could hide a warning that the course makes an error.
    pub fn minds_warnings(&self) -> bool {
        let mut flags = self.task.build_flags.get(&self.program.language).into_iter().flatten();
        flags.any(|flag| flag.contains("error"))
    }
}

impl<'a> Tracer<'a> {
    /// Runs a case just as `graded` has found that the program must be run. `None` if the sandbox fails.
    pub fn run(
        &mut self,
        graded: &mut Execution<'a>,
        case: &Case,
        most_calls: usize,
        limit: TimeLimit,
    ) -> Option<Traced> {
        let execution = match &mut self.build {
            Some(build) => {
                (build.runner.variant, build.start) = (graded.runner.variant, graded.start);
                build
            }
            None => graded,
        };
        execution.runner.most_traced_calls = most_calls;
        let outcome = execution.within(limit, |it| it.run_with_prints(case));
        execution.runner.most_traced_calls = 0;
        let mut outcome = outcome.ok()?;
        let tree = CallTree::read(&outcome.stdout, &self.sites, most_calls);
        outcome.stdout.clone_from(&tree.output);
        Some(Traced { tree, outcome })
    }
}
