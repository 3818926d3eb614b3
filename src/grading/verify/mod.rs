//! Mutation testing for an exercise: proof that it grades correctly, before a class sees it.

mod cases;
mod solutions;

use anyhow::Result;
use serde::Serialize;

pub use cases::{fresh_outputs, refuse_stale_outputs};

use super::Options;
use crate::exercise::Exercise;
use crate::language::Workshop;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Standing {
    Holds,
    Fails,
    /// It was left out, and that does not count against the exercise.
    Skipped,
    /// It should have been checked, and could not be.
    NotJudged,
}

#[derive(Debug, Clone, Serialize)]
pub struct Finding {
    /// One of `fixtures`, `correct`, `wrong`, `mistakes`, `starter`, `shortcuts` and `fairness`.
    pub check: &'static str,
    pub standing: Standing,
    pub message: String,
}

impl Finding {
    fn new(check: &'static str, standing: Standing, message: impl Into<String>) -> Self {
        Self { check, standing, message: message.into() }
    }

    /// One finding for each fault, or one that says what holds.
    fn all(check: &'static str, faults: Vec<String>, holds: &str) -> Vec<Self> {
        if faults.is_empty() {
            return vec![Self::new(check, Standing::Holds, holds)];
        }
        faults.into_iter().map(|fault| Self::new(check, Standing::Fails, fault)).collect()
    }
}

pub fn verify(
    exercise: &mut Exercise,
    workshop: &Workshop,
    options: Options,
    jobs: usize,
) -> Result<Vec<Finding>> {
    if let Some(finding) = solutions::missing_toolchain(exercise, workshop) {
        return Ok(vec![finding]);
    }
    let outputs = super::complete(exercise, workshop).and_then(|()| fresh_outputs(exercise, workshop));
    let mut findings = match outputs {
        Ok(outputs) => cases::are_current(exercise, &outputs),
        Err(error) => return Ok(vec![Finding::new("fixtures", Standing::Fails, format!("{error:#}"))]),
    };
    findings.extend(solutions::try_all(exercise, workshop, options, jobs)?);
    findings.extend(cases::catch_every_mistake(exercise));
    findings.extend(cases::resist_shortcuts(exercise, workshop));
    findings.extend(cases::are_fair(exercise, workshop));
    Ok(findings)
}
