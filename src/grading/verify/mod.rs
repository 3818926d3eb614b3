//! Mutation testing for an exercise: proof that it grades correctly, before a class sees it.

mod cases;
mod drivers;
mod outputs;
mod shortcuts;
mod solutions;

use anyhow::Result;
use serde::Serialize;

pub use outputs::{fresh_outputs, refuse_stale_outputs};

use super::Options;
use crate::exercise::{Exercise, WAIVABLE_CHECKS};
use crate::language::Toolchains;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckStatus {
    Holds,
    Fails,
    /// The author should know, but it may be meant.
    Warns,
    /// It was left out, and that does not count against the exercise.
    Skipped,
    /// It should have been checked, and could not be.
    NotJudged,
}

#[derive(Debug, Clone, Serialize)]
pub struct Check {
    /// One of `fixtures`, `correct`, `wrong`, `mistakes`, `starter`, `drivers`, `shortcuts`, `tolerance`
    /// and `fairness`.
    pub check: &'static str,
    #[serde(rename = "standing")]
    pub status: CheckStatus,
    pub message: String,
}

impl Check {
    fn new(check: &'static str, status: CheckStatus, message: impl Into<String>) -> Self {
        Self { check, status, message: message.into() }
    }

    /// One finding for each fault, or one that says what holds.
    fn all(check: &'static str, faults: Vec<String>, holds: &str) -> Vec<Self> {
        if faults.is_empty() {
            return vec![Self::new(check, CheckStatus::Holds, holds)];
        }
        faults.into_iter().map(|fault| Self::new(check, CheckStatus::Fails, fault)).collect()
    }
}

pub fn verify(
    exercise: Exercise,
    toolchains: &Toolchains,
    options: Options,
    jobs: usize,
) -> Result<Vec<Check>> {
    if let Some(check) = solutions::missing_toolchain(&exercise, toolchains) {
        return Ok(vec![check]);
    }
    let (exercise, outputs) = match fresh_outputs(exercise, toolchains) {
        Ok(fresh) => fresh,
        Err(error) => return Ok(vec![Check::new("fixtures", CheckStatus::Fails, format!("{error:#}"))]),
    };
    let exercise = &exercise;
    let mut checks = outputs::are_current(exercise, &outputs);
    checks.extend(solutions::try_all(exercise, toolchains, options, jobs)?);
    checks.extend(drivers::try_all(exercise, toolchains));
    checks.extend(cases::catch_every_mistake(exercise));
    checks.extend(shortcuts::resist_shortcuts(exercise, toolchains));
    checks.extend(shortcuts::resist_a_table(exercise));
    checks.extend(cases::tolerance_is_tight(exercise));
    checks.extend(cases::are_fair(exercise, toolchains));
    for check in checks.iter_mut().filter(|check| check.status == CheckStatus::Fails) {
        if exercise.waives(check.check) {
            (check.status, check.message) = (CheckStatus::Skipped, format!("waived: {}", check.message));
        } else if WAIVABLE_CHECKS.contains(&check.check) && !check.message.contains('\n') {
            check.message += &format!(". To accept this, set verify.waive = [\"{}\"]", check.check);
        }
    }
    Ok(checks)
}
