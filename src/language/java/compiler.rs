//! Runs `javac`: a fresh one in the submission's sandbox, or one of the run's warm ones.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::jvm::{JVM_FLAGS, java_command};
use super::layout;
use crate::language::limits::GENEROUS;
use crate::language::{BuildContext, BuildError, Start};
use crate::sandbox::{Area, End, Sandbox, SandboxError};

const CLASSES: &str = "classes";
const DISK_BYTES: u64 = 256 << 20;
const HEAP: &str = "-Xmx1g";

/// Joining strings inline spares each case the start of `java.lang.invoke`.
const OPTIONS: &[&str] = &["-proc:none", "-encoding", "UTF-8", "-Xmaxerrs", "20", "-XDstringConcat=inline"];
/// Left out where the exercise has flags of its own, which may ask for warnings.
const NO_WARNINGS: [&str; 2] = ["-nowarn", "-Xlint:none"];
/// An exit status of `javac`.
const BAD_COMMAND_LINE: i32 = 2;
pub const PATH_SEPARATOR: &str = if cfg!(windows) { ";" } else { ":" };

/// Files by their paths.
pub type Files = Vec<(String, Vec<u8>)>;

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

/// What the classes of `runtime/` are wanted for.
#[derive(Clone, Copy)]
pub enum Runtime {
    Program,
    Harness,
    Driver,
}

/// The run's warm compilers, and our own code once it is compiled.
#[derive(Default)]
struct Shared {
    idle: Mutex<Vec<Sandbox>>,
    /// Set where a compiler cannot be kept warm: before Java 11, or on a platform without servers.
    is_cold: Mutex<bool>,
    ours: Mutex<HashMap<Vec<(String, String)>, Compiled>>,
}

fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

macro_rules! runtime {
    ($($name:literal),*) => {
        [$((concat!("ours/", $name, ".java"), include_str!(concat!("runtime/", $name, ".java")))),*]
    };
}

/// The classes of `runtime/`.
pub fn runtime(context: &mut BuildContext, wanted: Runtime) -> Result<Arc<Files>, BuildError> {
    let mut sources =
        runtime!("Launcher", "Run", "Classes", "Streams", "Keyboard", "Crash", "Hooks", "Probe").to_vec();
    match wanted {
        Runtime::Program => {}
        Runtime::Harness => {
            sources.extend(runtime!("Owner", "Types", "Muting", "Harness", "Request", "Reply"))
        }
        Runtime::Driver => sources.extend(runtime!("Owner", "Types", "Muting", "Student", "Values")),
    }
    let sources = sources.into_iter().map(|(path, text)| (path.to_owned(), text.to_owned())).collect();
    match compile_once(context, &Compilation { sources, ..Compilation::default() })? {
        Compiled::Classes(classes) => Ok(classes),
        Compiled::Refused(messages) => {
            Err(SandboxError(format!("the Java launcher does not compile:\n{}", messages.trim_end())).into())
        }
    }
}

/// For sources that are the same for every submission.
pub fn compile_once(context: &mut BuildContext, compilation: &Compilation) -> Result<Compiled, BuildError> {
    let shared = context.toolchains.shared::<Shared>();
    if let Some(compiled) = locked(&shared.ours).get(&compilation.sources) {
        return Ok(compiled.clone());
    }
    let compiled = compile(context, compilation)?;
    locked(&shared.ours).insert(compilation.sources.clone(), compiled.clone());
    Ok(compiled)
}

pub fn compile(context: &mut BuildContext, compilation: &Compilation) -> Result<Compiled, BuildError> {
    let Compilation { sources, optional_sources, classes, jars, flags } = compilation;
    let class_path: Vec<&str> =
        std::iter::once(CLASSES).chain(jars.iter().map(|(path, _)| &**path)).collect();
    let class_path = class_path.join(PATH_SEPARATOR);
    let mut arguments = OPTIONS.to_vec();
    if flags.is_empty() {
        arguments.extend(NO_WARNINGS);
    }
    arguments.extend(flags.iter().map(String::as_str));
    arguments.extend(["-d", CLASSES, "-classpath", &class_path, "-sourcepath", layout::SPARE]);
    arguments.extend(sources.iter().map(|(path, _)| path.as_str()));
    let lay = |sandbox: &mut Sandbox| {
        sandbox.reset()?;
        sandbox.put(Area::Work, &format!("{CLASSES}/.keep"), b"")?;
        sandbox.put(Area::Work, &format!("{}/.keep", layout::SPARE), b"")?;
        for (path, text) in sources.iter().chain(optional_sources) {
            sandbox.put(Area::Work, path, text.as_bytes())?;
        }
        // After the sources, since of a class and its spare source `javac` takes the newer.
        for (path, bytes) in classes {
            sandbox.put(Area::Work, &format!("{CLASSES}/{path}"), bytes)?;
        }
        jars.iter().try_for_each(|(path, bytes)| sandbox.put(Area::Work, path, bytes))
    };
    let collect = |sandbox: &mut Sandbox| -> Result<Compiled, BuildError> {
        let files =
            sandbox.take(Area::Work, CLASSES)?.into_iter().filter(|(path, _)| path.ends_with(".class"));
        let files = files.map(|(path, bytes)| (path[CLASSES.len() + 1..].to_owned(), bytes)).collect();
        sandbox.reset()?;
        Ok(Compiled::Classes(Arc::new(files)))
    };

    let shared = context.toolchains.shared::<Shared>();
    // A warm compiler would keep a flag such as `--release` for the next exercise.
    let warm = if flags.is_empty() { warm_compiler(context, &shared)? } else { None };
    if let Some(mut sandbox) = warm {
        lay(&mut sandbox)?;
        let exit = sandbox.request("compile", arguments.join("\n").as_bytes(), &GENEROUS)?;
        // A compiler that ended has judged nothing: a fresh one does.
        let compiled = match exit.end {
            _ if !sandbox.has_server() => None,
            End::Exited(0) => Some(collect(&mut sandbox)?),
            _ => Some(Compiled::Refused(crate::text::decode(&exit.stderr))),
        };
        if let Some(compiled) = compiled {
            locked(&shared.idle).push(sandbox);
            return Ok(compiled);
        }
    }

    lay(context.sandbox)?;
    let flags = JVM_FLAGS.iter().chain([&HEAP]).map(|flag| format!("-J{flag}"));
    let javac = context.tool(Area::Work, flags.chain(arguments.iter().map(|&argument| argument.to_owned())));
    let exit = context.compile(&javac)?;
    let messages = crate::text::decode(&[exit.stderr, exit.stdout].concat());
    match exit.end {
        End::Exited(0) => collect(context.sandbox),
        End::Exited(BAD_COMMAND_LINE) if !compilation.flags.is_empty() => {
            let said = crate::text::excerpt(&messages, 2);
            Err(SandboxError(format!("javac does not take `build.flags.java`: {said}")).into())
        }
        _ if messages.contains("error: ") || messages.contains("StackOverflowError") => {
            Ok(Compiled::Refused(messages))
        }
        _ => Err(SandboxError(format!("javac failed: {}", crate::text::excerpt(&messages, 6))).into()),
    }
}

fn warm_compiler(context: &BuildContext, shared: &Shared) -> Result<Option<Sandbox>, SandboxError> {
    if context.start == Start::Cold || *locked(&shared.is_cold) {
        return Ok(None);
    }
    if let Some(sandbox) = locked(&shared.idle).pop() {
        return Ok(Some(sandbox));
    }
    let mut sandbox = Sandbox::open(&context.toolchains.policy(context.toolchain, DISK_BYTES))?;
    sandbox.put(Area::Program, "Compiler.java", include_bytes!("runtime/Compiler.java"))?;
    // Running it from source spares a compilation, and warms the compiler as well.
    let source = sandbox.path(Area::Program).join("Compiler.java").to_string_lossy().into_owned();
    let command =
        java_command(context, [HEAP.to_owned(), "-Xmn48m".to_owned(), "-Xms96m".to_owned(), source]);
    let started = sandbox.start_server(&command, &GENEROUS)?;
    *locked(&shared.is_cold) |= !started;
    Ok(started.then_some(sandbox))
}
