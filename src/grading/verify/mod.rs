//! Mutation testing for an exercise: proof that it grades correctly, before a class sees it.

mod cases;
mod solutions;

use anyhow::Result;
use serde::Serialize;

pub use cases::{fresh_outputs, refuse_stale_outputs};

use super::Options;
use crate::exercise::Exercise;
use crate::language::Toolchains;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CheckStatus {
    Holds,
    Fails,
    /// It was left out, and that does not count against the exercise.
    Skipped,
    /// It should have been checked, and could not be.
    NotJudged,
}

#[derive(Debug, Clone, Serialize)]
pub struct Check {
    /// One of `fixtures`, `correct`, `wrong`, `mistakes`, `starter`, `shortcuts` and `fairness`.
    pub check: &'static str,
    pub standing: CheckStatus,
    pub message: String,
}

impl Check {
    fn new(check: &'static str, standing: CheckStatus, message: impl Into<String>) -> Self {
        Self { check, standing, message: message.into() }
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
    exercise: &mut Exercise,
    toolchains: &Toolchains,
    options: Options,
    jobs: usize,
) -> Result<Vec<Check>> {
    if let Some(check) = solutions::missing_toolchain(exercise, toolchains) {
        return Ok(vec![check]);
    }
    let outputs = super::complete(exercise, toolchains).and_then(|()| fresh_outputs(exercise, toolchains));
    let mut findings = match outputs {
        Ok(outputs) => cases::are_current(exercise, &outputs),
        Err(error) => return Ok(vec![Check::new("fixtures", CheckStatus::Fails, format!("{error:#}"))]),
    };
    findings.extend(solutions::try_all(exercise, toolchains, options, jobs)?);
    findings.extend(cases::catch_every_mistake(exercise));
    findings.extend(cases::resist_shortcuts(exercise, toolchains));
    findings.extend(cases::are_fair(exercise, toolchains));
    Ok(findings)
}
