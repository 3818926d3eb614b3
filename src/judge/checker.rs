//! An author's checker, by the Kattis validator protocol.

use super::{build_tool, explain_unfit};
use crate::exercise::Exercise;
use crate::language::{Runner, Workshop};
use crate::model::{Case, Ending, Outcome, Ruling, Verdict};
use crate::text;

const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;

pub struct Checker<'a> {
    exercise: &'a Exercise,
    workshop: &'a Workshop,
    /// Built when it is first needed.
    runner: Option<Runner>,
}

impl<'a> Checker<'a> {
    pub fn new(exercise: &'a Exercise, workshop: &'a Workshop) -> Self {
        Self { exercise, workshop, runner: None }
    }

    pub fn judge(&mut self, case: &Case, outcome: &Outcome) -> Ruling {
        if !super::attempt(&case.input, outcome).ran_to_the_end() {
            return Ruling::new(Verdict::NoAnswer, "", "");
        }
        if outcome.stdout.trim_ascii().is_empty()
            && (!case.expected.trim().is_empty() || self.exercise.programs.reference.is_none())
        {
            return Ruling::new(Verdict::NoAnswer, "silence", "printed nothing");
        }
        self.ask(case, &outcome.stdout).unwrap_or_else(|cause| {
            self.runner = None;
            Ruling::new(Verdict::GraderError, "", format!("the exercise's checker {cause}"))
        })
    }

    fn ask(&mut self, case: &Case, output: &[u8]) -> Result<Ruling, String> {
        let runner = match &mut self.runner {
            Some(runner) => runner,
            empty => {
                let files = self.exercise.programs.checker.as_deref().unwrap_or_default();
                empty.insert(
                    build_tool(files, self.exercise, self.workshop).map_err(|unfit| explain_unfit(&unfit))?,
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
            Ending::Finished(ACCEPTED) => Ok(Ruling::pass()),
            Ending::Finished(REJECTED) => {
                let said = said("feedback/teammessage.txt").or_else(|| said("feedback/judgemessage.txt"));
                let said =
                    said.unwrap_or_else(|| "the exercise's checker did not accept this answer".to_owned());
                let (first, rest) = said.trim().split_once('\n').unwrap_or((said.trim(), ""));
                let drawing = (!rest.is_empty()).then(|| text::excerpt(rest, 40));
                Ok(Ruling {
                    drawing,
                    ..Ruling::new(Verdict::WrongAnswer, "rejected", text::clip(first, 300))
                })
            }
            Ending::Finished(status) => {
                Err(format!("exited with {status}, where {ACCEPTED} accepts and {REJECTED} rejects"))
            }
            _ => Err(super::failure(&outcome, self.exercise.task.limits)),
        }
    }
}
