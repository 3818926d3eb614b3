//! What `javac` is given, and a fresh one that compiles it in the submission's sandbox.

use std::sync::Arc;

use super::jvm::JVM_FLAGS;
use super::layout;
use crate::language::{BuildContext, BuildError};
use crate::sandbox::{Area, Command, End, Files, Sandbox, SandboxError};

const CLASSES: &str = "classes";
pub const HEAP: &str = "-Xmx1g";

/// Joining strings inline spares each case the start of `java.lang.invoke`.
const OPTIONS: &[&str] = &["-proc:none", "-encoding", "UTF-8", "-Xmaxerrs", "20", "-XDstringConcat=inline"];
/// Left out where the exercise has flags of its own, which may ask for warnings.
const NO_WARNINGS: [&str; 2] = ["-nowarn", "-Xlint:none"];
/// An exit status of `javac`.
const BAD_COMMAND_LINE: i32 = 2;
pub const PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// All that `javac` is given.
#[derive(Default)]
pub struct Compilation {
    /// Each with its path.
    pub sources: Vec<(String, String)>,
    /// Compiled only if something needs them.
    pub optional_sources: Vec<(String, String)>,
    /// Compiled already. They are among the result too.
    pub classes: Files,
    pub jars: Files,
    /// The exercise's own.
    pub flags: Vec<String>,
}

#[derive(Clone)]
pub enum Compiled {
    Classes(Arc<Files>),
    /// What `javac` said.
    Refused(String),
}

impl Compilation {
    pub fn arguments(&self) -> Vec<String> {
        let mut class_path = vec![CLASSES];
        class_path.extend(self.jars.iter().map(|(path, _)| path.as_str()));
        let class_path = class_path.join(PATH_SEPARATOR);
        let mut arguments = OPTIONS.to_vec();
        if self.flags.is_empty() {
            arguments.extend(NO_WARNINGS);
        }
        arguments.extend(self.flags.iter().map(String::as_str));
        arguments.extend(["-d", CLASSES, "-classpath", &class_path, "-sourcepath", layout::SPARE]);
        arguments.extend(self.sources.iter().map(|(path, _)| path.as_str()));
        arguments.into_iter().map(String::from).collect()
    }

    /// Replaces what the working folder holds.
    pub fn lay_out(&self, sandbox: &mut Sandbox) -> Result<(), SandboxError> {
        sandbox.reset()?;
        sandbox.put(Area::Work, &format!("{CLASSES}/.keep"), b"")?;
        sandbox.put(Area::Work, &format!("{}/.keep", layout::SPARE), b"")?;
        for (path, text) in self.sources.iter().chain(&self.optional_sources) {
            sandbox.put(Area::Work, path, text.as_bytes())?;
        }
        // After the sources, since of a class and its spare source `javac` takes the newer.
        for (path, bytes) in &self.classes {
            sandbox.put(Area::Work, &format!("{CLASSES}/{path}"), bytes)?;
        }
        self.jars.iter().try_for_each(|(path, bytes)| sandbox.put(Area::Work, path, bytes))
    }

    pub fn command(&self, context: &BuildContext) -> Command {
        let for_the_jvm = JVM_FLAGS.iter().chain([&HEAP]).map(|flag| format!("-J{flag}"));
        context.tool(Area::Work, for_the_jvm.chain(self.arguments()))
    }

    pub fn compile_cold(&self, context: &mut BuildContext) -> Result<Compiled, BuildError> {
        self.lay_out(context.sandbox)?;
        let exit = context.compile(&self.command(context))?;
        let messages = crate::text::decode(&[exit.stderr, exit.stdout].concat());
        match exit.end {
            End::Exited(0) => Ok(take_classes(context.sandbox)?),
            End::Exited(BAD_COMMAND_LINE) if !self.flags.is_empty() => {
                let said = crate::text::excerpt(&messages, 2);
                Err(SandboxError(format!("javac does not take `build.flags.java`: {said}")).into())
            }
            _ if messages.contains("error: ") || messages.contains("StackOverflowError") => {
                Ok(Compiled::Refused(messages))
            }
            _ => Err(SandboxError(format!("javac failed: {}", crate::text::excerpt(&messages, 6))).into()),
        }
    }
}

/// What a compilation that succeeded has left. The working folder is emptied.
pub fn take_classes(sandbox: &mut Sandbox) -> Result<Compiled, SandboxError> {
    let mut files = sandbox.take(Area::Work, CLASSES)?;
    sandbox.reset()?;
    files.retain(|(path, _)| path.ends_with(".class"));
    for (path, _) in &mut files {
        path.drain(..=CLASSES.len());
    }
    Ok(Compiled::Classes(Arc::new(files)))
}
