//! What a build has to hand, and the steps that every language's build shares.

use super::limits::GENEROUS;
use super::{BuildError, Effort, Program, SourceListing, Start, Toolchain, Toolchains, signature};
use crate::contract::Binding;
use crate::exercise::{Task, fill};
use crate::model::Diagnostic;
use crate::sandbox::{Area, Command, End, Exit, Limit, Sandbox, SandboxError};
use crate::source::{Function, Root};

/// The stack that a program gets from a shell on Linux or macOS.
pub(super) const USUAL_STACK: u64 = 8 << 20;

pub(super) struct BuildContext<'a> {
    pub program: &'a Program,
    pub task: &'a Task,
    pub toolchain: &'a Toolchain,
    pub toolchains: &'a Toolchains,
    pub sandbox: &'a mut Sandbox,
    /// `Cold` also rules out shared compilers and precompiled headers.
    pub start: Start,
    pub effort: Effort,
    /// The arguments that the student's program gets, if they are the same in every case.
    pub arguments: &'a [String],
}

impl<'a> BuildContext<'a> {
    /// Writes a file in the `Program` area.
    pub fn put(&mut self, path: &str, bytes: impl AsRef<[u8]>) -> Result<(), BuildError> {
        Ok(self.sandbox.put(Area::Program, path, bytes.as_ref())?)
    }

    /// Writes every source in the `Program` area, as UTF-8, under its own path.
    pub fn put_sources(&mut self) -> Result<(), BuildError> {
        self.program.sources.iter().try_for_each(|source| self.put(&source.path, &source.text))
    }

    /// The absolute path of a file in the `Program` area, or of the area itself for `""`.
    pub fn path(&self, file: &str) -> String {
        let parts = file.split('/').filter(|part| !part.is_empty());
        let path = parts.fold(self.sandbox.path(Area::Program).to_owned(), |path, part| path.join(part));
        path.to_string_lossy().into_owned()
    }

    /// The toolchain's program with these arguments and the usual stack.
    pub fn tool<S: Into<String>>(&self, area: Area, arguments: impl IntoIterator<Item = S>) -> Command {
        let mut argv = vec![self.toolchain.program.to_string_lossy().into_owned()];
        argv.extend(arguments.into_iter().map(Into::into));
        Command { argv, env: self.toolchain.env.clone(), area, stack_bytes: USUAL_STACK }
    }

    /// Runs a compiler under generous bounds. An `Ok` has always `Exited`, with 0 if the code compiled.
    pub fn compile(&mut self, command: &Command) -> Result<Exit, BuildError> {
        let mut exit = self.sandbox.run(command, b"", &GENEROUS)?;
        let too_much = |what: String| {
            self.broken(Diagnostic {
                message: format!("compiling this program takes more than {what}"),
                location: None,
                detail: "Look for a huge array, a file that includes itself, or a macro or template that \
                         never stops expanding."
                    .to_owned(),
            })
        };
        let trouble = |what: &str| BuildError::Grader(SandboxError(format!("{} {what}", command.argv[0])));
        match exit.end {
            End::Exited(_) => {}
            // A flood of errors: the first is still there to show.
            End::OverLimit(Limit::Output) => exit.end = End::Exited(1),
            End::OverLimit(Limit::Cpu) => return Err(too_much(format!("{} s", GENEROUS.cpu.as_secs()))),
            End::OverLimit(Limit::Memory) => {
                return Err(too_much(format!("{} GB of memory", GENEROUS.memory_bytes >> 30)));
            }
            End::OverLimit(Limit::Disk) => {
                let reason = "the compiled program is larger than `limits.disk_mb` allows";
                return Err(BuildError::NeedsReview(Some(self.program.language), reason.to_owned()));
            }
            End::OverLimit(Limit::Wall) => return Err(trouble("stalled")),
            End::OverLimit(Limit::Processes) => return Err(trouble("could not start enough processes")),
            End::Signalled(signal) => return Err(trouble(&format!("was ended by signal {signal}"))),
        }
        Ok(exit)
    }

    pub fn broken(&self, diagnostic: Diagnostic) -> BuildError {
        BuildError::Broken(Some(self.program.language), diagnostic)
    }

    /// The sources and scratch folders, for a `Built` to keep and to word errors with.
    pub fn listing(&self) -> SourceListing {
        SourceListing::new(
            &self.program.sources,
            &[self.sandbox.path(Area::Program), self.sandbox.path(Area::Work)],
        )
    }

    /// The required function, if this is a function submission.
    pub fn function(&self) -> Option<&'a Function> {
        match self.program.root {
            Root::Function(function) => Some(&self.program.outline.functions[function]),
            Root::Entry(_) => None,
        }
    }

    /// How the harness must call that function. `None` where the exercise's own driver does.
    pub fn binding(&self) -> Option<&'a Binding> {
        self.program.binding.as_ref()
    }

    /// Whether what the function prints is the answer.
    pub fn function_prints(&self) -> bool {
        self.task.drivers.get(&self.program.language).is_some_and(|driver| driver.function_prints)
    }

    /// The exercise's driver, filled from `own`, then with `function` (the student's spelling of the name),
    /// `input_file` and the exercise's placeholders.
    pub fn driver(&self, own: &[(&str, &str)]) -> Result<String, BuildError> {
        let language = self.program.language;
        let Some(driver) = self.task.drivers.get(&language) else {
            let reason =
                format!("the exercise has no {} driver to call a bare function with", language.title());
            return Err(BuildError::NeedsReview(Some(language), reason));
        };
        let mut values = own.to_vec();
        values.extend(self.function().map(|function| ("function", function.name.as_str())));
        values.push(("input_file", &self.task.input_file));
        values.extend(self.task.placeholders.iter().map(|(name, value)| (name.as_str(), value.as_str())));
        Ok(fill(&driver.template, &values))
    }

    /// Whether the exercise's driver, if there is one, can reach the function and pass it its arguments.
    pub fn fits_driver(&self) -> bool {
        let driven = self.function().filter(|_| self.binding().is_none());
        driven.is_none_or(|function| signature::fits(self.task, self.program.language, function))
    }

    /// The function cannot be called as the driver calls it: the expected signature beside the one found.
    pub fn signature_mismatch(&self) -> Diagnostic {
        signature::signature_mismatch(
            self.task,
            self.program.language,
            &self.program.sources,
            &self.program.outline,
            self.function(),
        )
    }
}
