//! The libraries of `runtime/`. They are compiled once for each compiler, and kept in the user's cache.

use super::sources;
use crate::language::cache::prebuilt;
use crate::language::{BuildContext, BuildError, OURS};
use crate::model::Language;
use crate::sandbox::{Area, Files, SandboxError};

const EDITION: &str = "2021";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Library {
    /// What the probes call.
    Probe,
    /// What calls a bare function.
    Harness,
    /// What forks the program for each case.
    Server,
}

impl Library {
    /// Those that this program is linked with.
    pub fn needed(context: &BuildContext) -> Vec<Self> {
        let mut needed = Vec::new();
        if !context.program.sites.is_empty() {
            needed.push(Self::Probe);
        }
        if context.binding().is_some() {
            needed.push(Self::Harness);
        }
        // Code that needs neither is compiled just as it was written, so that nothing of ours can fail it.
        if cfg!(target_os = "linux") && !needed.is_empty() {
            needed.push(Self::Server);
        }
        needed
    }

    /// What a crate's root must say to use it.
    pub fn declaration(self) -> String {
        format!("\nextern crate {};\n", self.name())
    }

    /// What tells rustc where it is.
    pub fn flag(self) -> String {
        format!("--extern={}={}", self.name(), self.path())
    }

    /// Call this before any student's file is in the sandbox: what it builds is shared.
    pub fn put(self, context: &mut BuildContext) -> Result<(), BuildError> {
        let target = target_flags(context);
        let name = format!("{} for {target:?}", self.name());
        let built = prebuilt(context, &name, || self.source(), |context| self.compile(context, &target))?;
        built.files.iter().try_for_each(|(path, bytes)| context.put(path, bytes))
    }

    fn compile(self, context: &mut BuildContext, target: &[String]) -> Result<Files, BuildError> {
        let (from, to) = (format!("{OURS}/{}.rs", self.name()), self.path());
        context.put(&from, self.source())?;
        let arguments = ["--edition", EDITION, "--cap-lints=allow", "--crate-type=rlib", &from, "-o", &to];
        let arguments = arguments.into_iter().chain(target.iter().map(String::as_str));
        let exit = context.compile(&context.tool(Area::Program, arguments))?;
        let files = context.sandbox.take(Area::Program, &to)?;
        if files.is_empty() {
            let said = crate::text::excerpt(&String::from_utf8_lossy(&exit.stderr), 4);
            return Err(SandboxError(format!("rustc cannot compile the grader's own code: {said}")).into());
        }
        Ok(files)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Probe => "gradewright_probe",
            Self::Harness => "gradewright_harness",
            Self::Server => "gradewright_server",
        }
    }

    fn path(self) -> String {
        format!("{OURS}/lib{}.rlib", self.name())
    }

    fn source(self) -> String {
        const HARNESS: [&str; 3] = [
            include_str!("runtime/harness.rs"),
            include_str!("runtime/value.rs"),
            include_str!("runtime/wire.rs"),
        ];
        match self {
            Self::Probe => include_str!("runtime/probe.rs").to_owned(),
            Self::Harness => sources::runtime(&HARNESS, EDITION),
            Self::Server => include_str!("runtime/serve.rs").to_owned(),
        }
    }
}

/// Of the course's flags, those that a library must share with the program that it is linked with.
fn target_flags(context: &BuildContext) -> Vec<String> {
    let flags = context.task.build_flags.get(&Language::Rust).into_iter().flatten();
    let from_there = flags.skip_while(|flag| !flag.starts_with("--target")).cloned();
    let mut target: Vec<String> = from_there.take(2).collect();
    if target.first().is_some_and(|flag| flag.contains('=')) {
        target.truncate(1);
    }
    target
}
