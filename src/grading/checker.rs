//! An author's checker, by the Kattis validator protocol.

use super::tool::{build_tool, explain_build_error};
use crate::exercise::Exercise;
use crate::judge::{Checker, Judge, attempt, failure};
use crate::language::{Runner, Toolchains};
use crate::model::{Case, Ending, Outcome, Verdict, VerdictKind};
use crate::text;

const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;

/// A judge that runs the exercise's checker, if it has one.
pub fn judge_for<'a>(exercise: &'a Exercise, toolchains: &'a Toolchains) -> Judge<'a> {
    Judge::new(exercise, Box::new(KattisChecker { exercise, toolchains, runner: None }))
}

struct KattisChecker<'a> {
    exercise: &'a Exercise,
    toolchains: &'a Toolchains,
    /// Built when it is first needed.
    runner: Option<Runner>,
}

impl Checker for KattisChecker<'_> {
    fn judge(&mut self, case: &Case, outcome: &Outcome) -> Verdict {
        if !attempt(&case.input, outcome).ran_to_the_end() {
            return Verdict::new(VerdictKind::NoAnswer, "");
        }
        if outcome.stdout.trim_ascii().is_empty()
            && (!case.expected.trim().is_empty() || self.exercise.programs.reference.is_none())
        {
            return Verdict::new(VerdictKind::NoAnswer, "printed nothing");
        }
        self.ask(case, &outcome.stdout).unwrap_or_else(|cause| {
            self.runner = None;
            Verdict::new(VerdictKind::GraderError, format!("the exercise's checker {cause}"))
        })
    }
}

impl KattisChecker<'_> {
    fn ask(&mut self, case: &Case, output: &[u8]) -> Result<Verdict, String> {
        let runner = match &mut self.runner {
            Some(runner) => runner,
            empty => {
                let files = self.exercise.programs.checker.as_deref().unwrap_or_default();
                empty.insert(
                    build_tool(files, self.exercise, self.toolchains)
                        .map_err(|build_error| explain_build_error(&build_error))?,
                )
            }
        };
        let arguments = ["case.in", "case.ans", "feedback/"].map(String::from);
        let files = [
            ("case.in", case.input.as_bytes()),
            ("case.ans", case.expected.as_bytes()),
            ("feedback/.keep", b""),
        ];
        let (outcome, left) = runner
            .run_tool(&arguments, &files, output)
            .map_err(|error| format!("could not be started: {error}"))?;
        let said = |name: &str| {
            left.iter()
                .find(|(path, _)| path == name)
                .map(|(_, bytes)| text::decode(bytes))
                .filter(|said| !said.trim().is_empty())
        };
        match outcome.ending {
            Ending::Finished(ACCEPTED) => Ok(Verdict::pass()),
            Ending::Finished(REJECTED) => {
                // Kattis shows this one to judges alone, so it may give the answer away.
                let judge_message =
                    said("feedback/judgemessage.txt").map(|said| text::excerpt(said.trim(), 10));
                let said = said("feedback/teammessage.txt")
                    .unwrap_or_else(|| "the exercise's checker did not accept this answer".to_owned());
                let (first, rest) = said.trim().split_once('\n').unwrap_or((said.trim(), ""));
                let drawing = (!rest.is_empty()).then(|| text::excerpt(rest, 40));
                Ok(Verdict {
                    drawing,
                    judge_message,
                    ..Verdict::new(VerdictKind::WrongAnswer, text::clip(first, 300))
                })
            }
            Ending::Finished(status) => {
                Err(format!("exited with {status}, where {ACCEPTED} accepts and {REJECTED} rejects"))
            }
            _ => Err(failure(&outcome, self.exercise.task.limits)),
        }
    }
}
