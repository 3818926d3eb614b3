//! A built program that turns input into an outcome. It never sees a fixture.
#![allow(unused_variables)] // SKELETON

use super::{Program, Unfit, Workshop};
use crate::exercise::Task;
use crate::model::Outcome;
use crate::sandbox::SandboxError;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// A fresh copy of a runtime that was started once, where the language has one.
    Warm,
    /// A fresh process.
    Cold,
}

pub struct Runner {}

impl Runner {
    /// Opens the submission's sandbox and builds the program in it.
    pub fn build(program: &Program, task: &Task, workshop: &Workshop, start: Start) -> Result<Self, Unfit> {
        todo!()
    }

    /// Runs one case from a fresh state.
    pub fn run(&mut self, input: &str, start: Start) -> Result<Outcome, SandboxError> {
        todo!()
    }

    /// Runs a program of the exercise's author, cold, with these arguments and with `files` in its working
    /// folder. Also returns the files that are there afterwards.
    pub fn run_tool(
        &mut self,
        arguments: &[String],
        files: &[(&str, &[u8])],
        stdin: &[u8],
    ) -> Result<(Outcome, Vec<(String, Vec<u8>)>), SandboxError> {
        todo!()
    }

    /// Whether `Start::Warm` differs from `Start::Cold` for this program.
    pub fn can_run_warm(&self) -> bool {
        todo!()
    }

    /// Warnings for the student that cost nothing.
    pub fn notes(&self) -> Vec<String> {
        todo!()
    }

    /// Why a failure of this program may be the grader's fault.
    pub fn doubt(&self) -> Option<String> {
        todo!()
    }
}
