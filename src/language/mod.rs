//! Finds the program in a submission, builds it and runs it. One folder a language.

mod bind;
mod c;
pub mod cache;
mod context;
mod crash;
mod edits;
mod java;
mod javascript;
mod limits;
mod listing;
mod matlab;
mod newer;
pub mod probes;
mod program;
mod python;
mod registry;
mod runner;
mod rust;
pub mod signature;
mod toolchain;
#[cfg(test)]
mod trial;
pub mod types;

pub use bind::Binder;
pub use matlab::live_script_code;
pub use program::Program;
pub use registry::Toolchains;
pub use runner::Runner;
pub use toolchain::{Missing, Toolchain};

use std::time::Duration;

use context::BuildContext;
use listing::SourceListing;
use runner::{REPLY_FILE, REQUEST_FILE};

use crate::model::{Diagnostic, Ending, Language};
use crate::sandbox::{Command, Exit, SandboxError};

/// The folder of our own files in the `Program` area. No student's source lies in one whose name starts
/// with a dot.
const OURS: &str = ".gradewright";
/// What a compiler writes, in the `Program` area.
const PROGRAM: &str = if cfg!(windows) { ".gradewright/program.exe" } else { ".gradewright/program" };

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// A fresh copy of a runtime that was started once, where the language has one.
    Warm,
    /// A fresh process.
    Cold,
}

/// How hard a build tries.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// Other dialects too, and a failure is explained.
    Full,
    /// One run of the compiler, for a copy whose failure costs no mark.
    FirstTry,
}

/// Why a submission cannot be run.
#[derive(Debug)]
pub enum BuildError {
    /// It holds no file at all.
    Empty,
    /// The student's fault: it does not compile, or has nothing to run.
    Broken(Option<Language>, Diagnostic),
    /// It has a function that cannot take the exercise's call. The diagnostic shows both signatures.
    Mismatch(Language, Diagnostic),
    /// A person must look; the text says at what.
    NeedsReview(Option<Language>, String),
    NoToolchain(Missing),
    /// The toolchain cannot run a program that is known to be right; the text says why.
    BadToolchain(String),
    Grader(SandboxError),
}

impl From<SandboxError> for BuildError {
    fn from(error: SandboxError) -> Self {
        Self::Grader(error)
    }
}

/// What each language supplies.
trait Adapter: Sync {
    /// Finds the real compiler or interpreter behind any shim. Quick: every `check` calls it.
    fn locate(&self) -> Option<Toolchain>;

    /// How many times `cpu_seconds` a case gets.
    fn time_factor(&self) -> f64;

    /// Whether its sandboxes may read `Toolchains::shared_cache_dir`.
    fn uses_shared_cache(&self) -> bool {
        false
    }

    /// Puts the program into the sandbox's `Program` area, with the driver if it is a bare function, and
    /// compiles it.
    fn build(&self, context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError>;
}

/// A built program.
trait Built {
    /// Runs one case in a fresh process.
    fn cold(&self) -> Command;

    /// Starts a server (see `Sandbox::start_server`) that runs one case for each request line.
    fn warm(&self) -> Option<Command> {
        None
    }

    /// Whether the server can go on to a rebuilt program, which the request `load` in place of `run`
    /// announces.
    fn can_reload(&self) -> bool {
        false
    }

    /// Whether the sources must lie in the working folder too, since the program looks for data beside them.
    fn runs_beside_data(&self) -> bool {
        false
    }

    /// Memory that the runtime needs beside the student's.
    fn overhead_bytes(&self) -> u64 {
        0
    }

    /// CPU time that any one case may spend on loading a part of the runtime that no other case uses.
    fn loading_time(&self) -> Duration {
        Duration::ZERO
    }

    /// Reads how a run ended, and leaves in `exit.stderr` only what a student should see.
    /// Not called for a run that went over a limit.
    fn ending(&self, exit: &mut Exit) -> Ending;

    /// Warnings for the student that cost nothing.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }

    /// Why a failure of this program may be the grader's fault, so that a person must look at it.
    fn doubt(&self) -> Option<String> {
        None
    }
}

fn adapter(language: Language) -> &'static dyn Adapter {
    match language {
        Language::Python => &python::Python,
        Language::Java => &java::Java,
        Language::C => &c::C,
        Language::Cpp => &c::Cpp,
        Language::Rust => &rust::Rust,
        Language::JavaScript => &javascript::JavaScript,
        Language::Matlab => &matlab::Matlab,
    }
}

pub fn time_factor(language: Language) -> f64 {
    adapter(language).time_factor()
}
