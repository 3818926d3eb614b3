//! Whether a result under the contract in force gives cause to look for another contract.

use super::fit::Fit;
use crate::grading::execution::CaseRuns;
use crate::language::{BuildError, Program};
use crate::model::{Case, Ending, FileBytes, VerdictKind};
use crate::source::tokens;
use crate::submission::{Alternatives, Failure, Setup, alternatives, uncalled};

/// How the languages say that input is not what the program set out to read.
const PARSE_ERRORS: [&str; 6] = [
    "invalid literal for int",
    "values to unpack",
    "InputMismatchException",
    "NumberFormatException",
    "ParseIntError",
    "std::invalid_argument",
];

/// What came of grading a submission under the contract in force.
pub struct FirstTry<'a> {
    pub program: Option<&'a Program>,
    pub result: Result<&'a CaseRuns, &'a BuildError>,
    pub cases: &'a [Case],
    /// False under `check --case`, whose one case a demo may happen to pass.
    pub has_every_case: bool,
}

impl FirstTry<'_> {
    /// `None` if the result stands. That takes no run, so work that keeps the contract costs nothing more.
    pub fn alternatives(&self, files: &[FileBytes], setup: &Setup) -> Option<Alternatives> {
        let language = match (self.program, self.result) {
            (Some(program), Ok(runs)) => return self.after_running(program, runs, files, setup),
            (_, Err(BuildError::Mismatch(language, _))) => *language,
            // The fault may lie in a test or a demo that the solution does not need.
            (Some(program), Err(BuildError::Broken(..) | BuildError::NeedsReview(..)))
                if !program.reads_case() =>
            {
                program.language
            }
            _ => return None,
        };
        // The build's own complaint says more than that no contract was found.
        uncalled(files, language, setup).filter(|found| !matches!(found, Alternatives::Uncallable(_)))
    }

    fn after_running(
        &self,
        program: &Program,
        runs: &CaseRuns,
        files: &[FileBytes],
        setup: &Setup,
    ) -> Option<Alternatives> {
        let fit = Fit::of(self.cases, &runs.judged, setup.vocabulary.answer);
        let is_settled = match program.reads_case() {
            true => fit.is_right,
            false => {
                (fit.is_right && self.has_every_case) || (answers_vary(runs) && !draws_at_random(program))
            }
        };
        let failure = match fit.passed {
            _ if is_settled => return None,
            0 if rejects_every_input(runs) => Failure::RejectsInput,
            0 => Failure::PassesNone,
            _ => Failure::PassesSome,
        };
        alternatives(program, failure, files, setup)
    }
}

/// Whether it passes cases with different answers, and so reads them by some means that we do not know.
fn answers_vary(runs: &CaseRuns) -> bool {
    let tried = runs.outcomes.iter().zip(&runs.judged.verdicts);
    let mut right = tried.filter(|(_, verdict)| verdict.passed()).map(|(outcome, _)| &outcome.stdout);
    right.next().is_some_and(|first| right.any(|other| other != first))
}

/// A demo that makes up its own grid has varying answers too.
fn draws_at_random(program: &Program) -> bool {
    let is_random = |name: &str| {
        let name = name.to_lowercase();
        name.contains("random") || name.trim_start_matches('s').starts_with("rand")
    };
    let mut all = program.sources.iter().flat_map(|source| tokens(program.language, &source.text));
    all.any(|token| token.name().is_some_and(is_random))
}

/// Whether it crashes on every case while it reads.
fn rejects_every_input(runs: &CaseRuns) -> bool {
    runs.outcomes.iter().zip(&runs.judged.verdicts).all(|(outcome, verdict)| match &outcome.ending {
        Ending::EndOfInput(_) => verdict.kind == VerdictKind::RuntimeError,
        Ending::Crashed(fault) => PARSE_ERRORS.iter().any(|words| fault.message.contains(words)),
        _ => false,
    })
}
