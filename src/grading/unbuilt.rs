//! The record of a submission that could not be built: a zero, or no mark and the reason.

use super::evidence::unrun_case;
use crate::exercise::Task;
use crate::language::BuildError;
use crate::model::{Case, Language, Others, Record, Status, Verdict, VerdictKind};

pub fn explain(build_error: BuildError, cases: &[Case], task: &Task, record: &mut Record) {
    let every_case = |first: Verdict| {
        // One complaint is told once.
        let rest = Verdict { drawing: None, ..first.clone() };
        let verdicts = std::iter::once(first).chain(std::iter::repeat(rest));
        cases.iter().zip(verdicts).map(|(case, verdict)| unrun_case(case, verdict)).collect()
    };
    let (status, language, reason) = match build_error {
        BuildError::Broken(language, diagnostic) => {
            record.cases = every_case(Verdict::of_diagnostic(VerdictKind::CompileError, &diagnostic));
            record.score = Some(0.0);
            (Status::Graded, language, None)
        }
        BuildError::Mismatch(language, diagnostic) if task.others == Others::Refuse => {
            return explain(BuildError::Broken(Some(language), diagnostic), cases, task, record);
        }
        BuildError::Mismatch(language, diagnostic) => {
            record.cases = every_case(Verdict::of_diagnostic(VerdictKind::Undecided, &diagnostic));
            (Status::NeedsReview, Some(language), Some(diagnostic.to_string()))
        }
        BuildError::Empty => (Status::Missing, None, Some("no file was found for this exercise".to_owned())),
        BuildError::NeedsReview(language, reason) => (Status::NeedsReview, language, Some(reason)),
        BuildError::NoToolchain(missing) => {
            let tool = if missing.language == Language::Matlab {
                "GNU Octave, which runs MATLAB code,"
            } else {
                missing.language.title()
            };
            (
                Status::NotGraded,
                Some(missing.language),
                Some(format!("{tool} is not installed. Install it with: {}", missing.install)),
            )
        }
        BuildError::BadToolchain(reason) => (Status::NotGraded, None, Some(reason)),
        BuildError::Grader(error) => {
            record.cases = every_case(Verdict::new(VerdictKind::GraderError, error.to_string()));
            (Status::NotGraded, None, Some(format!("the grader could not run this submission: {error}")))
        }
    };
    (record.status, record.language, record.reason) = (status, language.or(record.language), reason);
}
