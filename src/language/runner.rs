//! A built program that turns input into an outcome. It never sees a fixture.

use std::time::Duration;

use super::newer::NewerCode;
use super::probes::TRACE_FILE;
use super::{
    BuildContext, BuildError, Built, Effort, Program, SourceListing, Start, Toolchains, adapter, crash,
    limits,
};
use crate::contract::{Binding, CallFailure, Contract, Instance, Place, ProgramInput, Variant};
use crate::exercise::Task;
use crate::model::path;
use crate::model::{Diagnostic, Ending, FileBytes, Form, Limits, Outcome, TimeLimit};
use crate::sandbox::{Area, Bounds, End, Exit, Files, PooledSandbox, SandboxError};
use crate::text::clip;

/// In the working folder: what the harness is to call the function with, and what came of it.
pub(super) const REQUEST_FILE: &str = ".gradewright-request";
pub(super) const REPLY_FILE: &str = ".gradewright-reply";

/// How much is read of a traced run's events and prints.
const MOST_TRACED_BYTES: usize = 1 << 20;

pub struct Runner {
    sandbox: PooledSandbox,
    built: Box<dyn Built>,
    listing: SourceListing,
    newer: NewerCode,
    limits: Limits,
    whole_limit: TimeLimit,
    bounds: Bounds,
    pub contract: Contract,
    is_program: bool,
    binding: Option<Binding>,
    pub variant: Variant,
    /// How many calls the program's probes are to report. With 0 they are off.
    pub most_traced_calls: usize,
    /// Whether what a function prints is kept even where it cannot be the answer.
    pub keeps_prints: bool,
    /// Both signatures, for when only a run shows that the function cannot be called.
    mismatch: Diagnostic,
    /// Laid in the working folder before each case.
    data: Vec<FileBytes>,
    is_warm: bool,
    /// The server still holds an earlier version of the program.
    must_load: bool,
}

impl Runner {
    /// Opens the submission's sandbox and builds the program in it.
    pub fn build(
        program: &Program,
        task: &Task,
        toolchains: &Toolchains,
        start: Start,
    ) -> Result<Self, BuildError> {
        Self::build_after(None, Effort::Full, program, task, toolchains, start)
    }

    /// `earlier` ran another version of the same submission. Its runtime is kept, if it can load new code.
    pub fn build_after(
        earlier: Option<Self>,
        effort: Effort,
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
        let (mut sandbox, server) = match earlier.filter(|it| it.is_warm && it.built.can_reload()) {
            Some(earlier) => (earlier.sandbox, earlier.built.warm().map(|command| command.argv)),
            None => (toolchains.sandbox(policy, start)?, None),
        };
        let layout = &program.contract.layout;
        let is_program = program.form() == Form::Program;
        let has_fixed_arguments = !is_program || layout.has_fixed_arguments();
        let arguments = match is_program && has_fixed_arguments {
            true => program.contract.program_input(&task.example).arguments,
            false => Vec::new(),
        };
        let mut context = BuildContext {
            program,
            task,
            toolchain,
            toolchains,
            sandbox: &mut sandbox,
            start,
            effort,
            arguments: &arguments,
        };
        let (listing, mismatch) = (context.listing(), context.signature_mismatch());
        let newer = NewerCode::new(program, toolchain, toolchains.level, listing.clone());
        let built = adapter.build(&mut context).map_err(|error| newer.build_error(error));
        let built = match (built, &program.unread) {
            // With no line to blame, all that the compiler missed is a place to start.
            (Ok(_) | Err(BuildError::Broken(_, Diagnostic { location: None, .. })), Some(unread)) => {
                let reason = format!("the grader could not parse {unread}, and so found nothing to run");
                return Err(BuildError::NeedsReview(Some(program.language), reason));
            }
            (Err(BuildError::Broken(_, fault)), None) if fault == mismatch => {
                return Err(BuildError::Mismatch(program.language, fault));
            }
            (built, _) => built?,
        };

        if server.is_some() && server != built.warm().map(|command| command.argv) {
            return Self::build_after(None, effort, program, task, toolchains, start);
        }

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
        Ok(Self {
            is_warm: start == Start::Warm && has_fixed_arguments && built.warm().is_some(),
            contract: program.contract.clone(),
            binding: program.binding.clone(),
            variant: Variant::default(),
            most_traced_calls: 0,
            keeps_prints: false,
            limits: task.limits,
            whole_limit: TimeLimit { cpu: bounds.cpu, wall: bounds.wall },
            must_load: server.is_some(),
            is_program,
            newer,
            mismatch,
            sandbox,
            built,
            listing,
            bounds,
            data,
        })
    }

    /// Runs one case from a fresh state.
    pub fn run(&mut self, instance: &Instance, start: Start) -> Result<Outcome, SandboxError> {
        let mut input = self.contract.program_input(instance);
        if self.is_program && self.contract.layout.has_fixed_arguments() {
            // They are part of the command already.
            input.arguments.clear();
        } else if !self.is_program {
            // A driver reads the case in one way, whatever whole programs are told to do.
            let stdin = if self.binding.is_some() { String::new() } else { input.text.clone() };
            input = ProgramInput { text: input.text, stdin, arguments: Vec::new() };
        }
        match self.binding.clone() {
            Some(binding) => self.call(&binding, instance, &input, start),
            None => self.run_once(&input, None, start),
        }
    }

    /// Has the harness call the function.
    fn call(
        &mut self,
        binding: &Binding,
        instance: &Instance,
        input: &ProgramInput,
        start: Start,
    ) -> Result<Outcome, SandboxError> {
        let function = &binding.function;
        let no_return = |message: String| Ending::NoReturn(Diagnostic { message, ..Diagnostic::default() });
        let values = match binding.values(&self.contract, instance, self.variant) {
            Ok(values) => values,
            Err(slot) => {
                let value = clip(&self.contract.value(&slot.operand, instance).shown(binding.language), 60);
                let message = format!(
                    "{function} cannot be given {value}, because `{}` is {}",
                    slot.name, slot.written
                );
                let call = Some(binding.unanswered(&[]));
                return Ok(Outcome { ending: no_return(message), call, ..Outcome::of_output(Vec::new()) });
            }
        };

        let may_print_answer = !self.drops_prints();
        let request = binding.request(&self.contract, &values, may_print_answer || self.keeps_prints);
        let mut outcome = self.run_once(input, Some(&request), start)?;
        if outcome.ending == Ending::OutputLimit && self.contract.result.is_none() && !self.keeps_prints {
            // All that it printed may be a trace beside an answer that it returns.
            let quiet =
                self.run_once(input, Some(&binding.request(&self.contract, &values, false)), start)?;
            outcome = if quiet.ran_to_the_end() { quiet } else { outcome };
        }

        let reply = self.sandbox.take_file(Area::Work, REPLY_FILE)?.unwrap_or_default();
        let mut call = binding.unanswered(&values);
        match binding.read_reply(&String::from_utf8_lossy(&reply), &self.contract, instance, &mut call) {
            Err(CallFailure::Mismatch) => outcome.ending = Ending::Unsupported(self.mismatch.clone()),
            Err(CallFailure::TooSmall) => {
                let message = "its array is too small for this case. If no grid of the course is that large, \
                               the exercise should promise so with puzzle.size";
                outcome.ending =
                    Ending::Unsupported(Diagnostic { message: message.to_owned(), ..Diagnostic::default() });
            }
            Ok(()) if call.outputs.is_none() && outcome.ran_to_the_end() && !may_print_answer => {
                outcome.ending =
                    no_return(format!("{function} ended the program instead of returning its answer"));
            }
            Ok(()) => {}
        }
        Ok(Outcome { call: Some(call), ..outcome })
    }

    /// Whether the harness throws away what the function prints, since its answer lies elsewhere.
    pub fn drops_prints(&self) -> bool {
        self.binding.is_some() && self.contract.result.as_ref().is_some_and(|place| *place != Place::Printed)
    }

    fn run_once(
        &mut self,
        input: &ProgramInput,
        request: Option<&str>,
        start: Start,
    ) -> Result<Outcome, SandboxError> {
        self.sandbox.reset()?;
        let is_warm = start == Start::Warm && self.has_server()?;
        self.lay_data()?;
        self.sandbox.put(Area::Work, &self.contract.layout.file, input.text.as_bytes())?;
        if let Some(request) = request {
            self.sandbox.put(Area::Work, REQUEST_FILE, request.as_bytes())?;
        }
        if self.most_traced_calls > 0 {
            self.sandbox.put(Area::Work, TRACE_FILE, &vec![b'.'; self.most_traced_calls])?;
        }
        if !is_warm {
            let mut command = self.built.cold();
            command.argv.extend_from_slice(&input.arguments);
            let exit = self.sandbox.run(&command, input.stdin.as_bytes(), &self.bounds)?;
            return self.outcome(exit);
        }
        let verb = if std::mem::take(&mut self.must_load) { "load" } else { "run" };
        match self.sandbox.request(verb, input.stdin.as_bytes(), &self.bounds) {
            Ok(exit) if !crash::needs_cold(&exit) => self.outcome(exit),
            _ => {
                self.is_warm = false;
                self.run_once(input, request, Start::Cold)
            }
        }
    }

    /// Whether each run started in this way pays for a whole runtime's start.
    pub fn starts_slowly(&self, start: Start) -> bool {
        self.built.overhead_bytes() > 0 && (start == Start::Cold || !self.is_warm)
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
        Ok((self.outcome(exit)?, self.sandbox.take(Area::Work, "")?))
    }

    /// What the exercise allows a case in this language.
    pub fn whole_limit(&self) -> TimeLimit {
        self.whole_limit
    }

    /// What a case may need for the runtime's sake, though no earlier case did.
    pub fn loading_time(&self) -> Duration {
        self.built.loading_time()
    }

    /// Sets the limit of later runs.
    pub fn limit_time(&mut self, limit: TimeLimit) {
        (self.bounds.cpu, self.bounds.wall) = (limit.cpu, limit.wall);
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

    fn outcome(&mut self, mut exit: Exit) -> Result<Outcome, SandboxError> {
        if let Some(fault) = crash::graders_fault(&exit).filter(|_| !self.is_program) {
            return Err(SandboxError(self.listing.strip(&fault)));
        }
        let ending = match exit.end {
            End::OverLimit(limit) => limits::ending(limit, &self.bounds, &self.limits),
            End::Exited(_) | End::Signalled(_) => self.newer.ending(self.built.ending(&mut exit)),
        };
        let has_finished = matches!(ending, Ending::Finished(_) | Ending::EndOfInput(_));
        let stdout = match (self.most_traced_calls > 0, has_finished) {
            (true, _) => exit.stdout[..exit.stdout.len().min(MOST_TRACED_BYTES)].to_vec(),
            (false, true) => exit.stdout,
            (false, false) => limits::cut(exit.stdout),
        };
        let stderr = self.listing.strip(&String::from_utf8_lossy(&exit.stderr));
        Ok(Outcome { ending, stdout, stderr, cpu: exit.cpu, call: None })
    }
}
