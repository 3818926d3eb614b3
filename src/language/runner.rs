//! A built program that turns input into an outcome. It never sees a fixture.

use std::time::Duration;

use super::newer::NewerCode;
use super::{BuildContext, BuildError, Built, Program, SourceListing, Toolchains, adapter, limits};
use crate::exercise::Task;
use crate::model::path;
use crate::model::{Diagnostic, Ending, FileBytes, Form, InputMode, Limits, Outcome};
use crate::sandbox::{Area, Bounds, End, Exit, Sandbox, SandboxError};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Start {
    /// A fresh copy of a runtime that was started once, where the language has one.
    Warm,
    /// A fresh process.
    Cold,
}

/// Each file's path and contents.
type Files = Vec<(String, Vec<u8>)>;

pub struct Runner {
    sandbox: Sandbox,
    built: Box<dyn Built>,
    listing: SourceListing,
    newer: NewerCode,
    limits: Limits,
    bounds: Bounds,
    input: InputMode,
    input_file: String,
    /// Laid in the working folder before each case.
    data: Vec<FileBytes>,
    is_warm: bool,
}

impl Runner {
    /// Opens the submission's sandbox and builds the program in it.
    pub fn build(
        program: &Program,
        task: &Task,
        toolchains: &Toolchains,
        start: Start,
    ) -> Result<Self, BuildError> {
        let adapter = adapter(program.language);
        let toolchain = toolchains
            .toolchain(program.language)
            .map_err(|missing| BuildError::NoToolchain(missing.clone()))?;
        let mut policy = toolchains.policy(toolchain, task.limits.disk_mb << 20);
        if adapter.uses_shared_cache() {
            policy.readable.push(toolchains.shared_cache_dir()?.to_owned());
        }
        let mut sandbox = Sandbox::open(&policy)?;
        // A driver reads the case in one way, whatever whole programs are told to do.
        let input = if program.form() == Form::Function { InputMode::Stdin } else { task.input };
        let arguments = Vec::from_iter((input == InputMode::Argument).then(|| task.input_file.clone()));
        let mut context = BuildContext {
            program,
            task,
            toolchain,
            toolchains,
            sandbox: &mut sandbox,
            start,
            arguments: &arguments,
        };
        let listing = context.listing();
        let newer = NewerCode::new(program, toolchain, toolchains.level, listing.clone());
        let built = adapter.build(&mut context).map_err(|error| newer.build_error(error));
        let built = match (built, &program.unread) {
            // With no line to blame, all that the compiler missed is a place to start.
            (Ok(_) | Err(BuildError::Broken(_, Diagnostic { location: None, .. })), Some(unread)) => {
                let reason = format!("the grader could not parse {unread}, and so found nothing to run");
                return Err(BuildError::NeedsReview(Some(program.language), reason));
            }
            (built, _) => built?,
        };

        let mut bounds = limits::for_case(&task.limits, program.language);
        bounds.memory_bytes += built.overhead_bytes();
        let mut data = program.data.clone();
        if built.runs_beside_data() {
            let home = path::folder(&program.main_file().path);
            let beside = program.sources.iter().filter_map(|source| {
                let path = source.path.strip_prefix(home)?.to_owned();
                Some(FileBytes { path, bytes: source.text.clone().into_bytes() })
            });
            data.extend(beside);
        }
        data.retain(|file| !path::clash(&file.path, &task.input_file));
        let is_warm = start == Start::Warm && built.warm().is_some();
        let input_file = task.input_file.clone();
        Ok(Self {
            sandbox,
            built,
            listing,
            newer,
            limits: task.limits,
            bounds,
            input,
            input_file,
            data,
            is_warm,
        })
    }

    /// Runs one case from a fresh state.
    pub fn run(&mut self, input: &str, start: Start) -> Result<Outcome, SandboxError> {
        let name = format!("{}\n", self.input_file);
        let stdin = if self.input == InputMode::FilenameOnStdin { &name } else { input };
        let stdin = if self.input == InputMode::Argument { b"" } else { stdin.as_bytes() };
        self.sandbox.reset()?;
        let is_warm = start == Start::Warm && self.has_server()?;
        self.lay_data()?;
        self.sandbox.put(Area::Work, &self.input_file, input.as_bytes())?;
        if !is_warm {
            let exit = self.sandbox.run(&self.built.cold(), stdin, &self.bounds)?;
            return Ok(self.outcome(exit));
        }
        match self.sandbox.request("run", stdin, &self.bounds) {
            Ok(exit) if !self.built.needs_cold(&exit) => Ok(self.outcome(exit)),
            _ => {
                self.is_warm = false;
                self.run(input, Start::Cold)
            }
        }
    }

    /// Runs a program of the exercise's author, cold, with these arguments and with `files` in its working
    /// folder. Also returns the files that are there afterwards.
    pub fn run_tool(
        &mut self,
        arguments: &[String],
        files: &[(&str, &[u8])],
        stdin: &[u8],
    ) -> Result<(Outcome, Files), SandboxError> {
        self.sandbox.reset()?;
        self.lay_data()?;
        files.iter().try_for_each(|(path, bytes)| self.sandbox.put(Area::Work, path, bytes))?;
        let mut command = self.built.cold();
        command.argv.extend_from_slice(arguments);
        let exit = self.sandbox.run(&command, stdin, &self.bounds)?;
        Ok((self.outcome(exit), self.sandbox.take(Area::Work, "")?))
    }

    /// Lowers the time limits of later runs.
    pub fn hurry(&mut self, cpu: Duration) {
        self.bounds.cpu = self.bounds.cpu.min(cpu);
        self.bounds.wall = self.bounds.wall.min(cpu * 2);
    }

    /// Whether `Start::Warm` differs from `Start::Cold` for this program.
    pub fn can_run_warm(&self) -> bool {
        self.is_warm
    }

    /// Warnings for the student that cost nothing.
    pub fn notes(&self) -> Vec<String> {
        self.built.notes()
    }

    /// Why a failure of this program may be the grader's fault.
    pub fn doubt(&self) -> Option<String> {
        self.built.doubt()
    }

    /// Starts the server if it has not started, or has died. One that will not start is not tried again.
    fn has_server(&mut self) -> Result<bool, SandboxError> {
        if self.is_warm && !self.sandbox.has_server() {
            self.is_warm = match self.built.warm() {
                Some(command) => self.sandbox.start_server(&command, &limits::for_server(&self.bounds))?,
                None => false,
            };
        }
        Ok(self.is_warm)
    }

    fn lay_data(&mut self) -> Result<(), SandboxError> {
        self.data.iter().try_for_each(|file| self.sandbox.put(Area::Work, &file.path, &file.bytes))
    }

    fn outcome(&mut self, mut exit: Exit) -> Outcome {
        let ending = match exit.end {
            End::OverLimit(limit) => limits::ending(limit, &self.bounds, &self.limits),
            End::Exited(_) | End::Signalled(_) => self.newer.ending(self.built.ending(&mut exit)),
        };
        let has_finished = matches!(ending, Ending::Finished(_) | Ending::EndOfInput(_));
        let stdout = if has_finished { exit.stdout } else { limits::cut(exit.stdout) };
        let stderr = self.listing.strip(&String::from_utf8_lossy(&exit.stderr));
        Outcome { ending, stdout, stderr, cpu: exit.cpu, call: None }
    }
}
