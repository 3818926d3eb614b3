//! Runs `javac`: a fresh one in the submission's sandbox, or one of the run's warm ones.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use super::jvm::{JVM_FLAGS, java_command};
use super::layout;
use crate::language::context::GENEROUS;
use crate::language::{BuildContext, BuildError, Start};
use crate::sandbox::{Area, End, Sandbox, SandboxError};

const CLASSES: &str = "classes";
const DISK_BYTES: u64 = 256 << 20;
const HEAP: &str = "-Xmx1g";

/// Joining strings inline spares each case the start of `java.lang.invoke`.
const OPTIONS: &[&str] = &[
    "-proc:none",
    "-encoding",
    "UTF-8",
    "-nowarn",
    "-Xlint:none",
    "-Xmaxerrs",
    "20",
    "-XDstringConcat=inline",
];

/// Files by their paths.
pub type Files = Vec<(String, Vec<u8>)>;

pub enum Compiled {
    Classes(Files),
    /// What `javac` said.
    Refused(String),
}

/// The run's warm compilers, and our own code once it is compiled.
#[derive(Default)]
struct Shared {
    idle: Mutex<Vec<Sandbox>>,
    /// Set where a compiler cannot be kept warm: before Java 11, or on a platform without servers.
    is_cold: Mutex<bool>,
    ours: Mutex<HashMap<String, Arc<Files>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

macro_rules! runtime {
    ($($name:literal),*) => {
        [$((concat!("ours/", $name, ".java"), include_str!(concat!("runtime/", $name, ".java")))),*]
    };
}

/// The classes of `runtime/`, and of the driver if there is one. Compiled once a run.
pub fn ours(context: &mut BuildContext, driver: Option<(String, &str)>) -> Result<Arc<Files>, BuildError> {
    let shared = context.toolchains.shared::<Shared>();
    let key = driver.as_ref().map_or("", |(_, text)| text);
    if let Some(classes) = locked(&shared.ours).get(key) {
        return Ok(Arc::clone(classes));
    }
    let mut sources = runtime!("Launcher", "Run", "Classes", "Streams", "Crash", "Hooks").to_vec();
    if let Some((path, text)) = &driver {
        sources.extend(runtime!("Student", "Values"));
        sources.push((path, text));
    }
    match compile(context, &sources, &[])? {
        Compiled::Classes(classes) => {
            Ok(Arc::clone(locked(&shared.ours).entry(key.to_owned()).or_insert(Arc::new(classes))))
        }
        Compiled::Refused(messages) => {
            let what = if driver.is_some() { "the exercise's Java driver" } else { "the Java launcher" };
            Err(SandboxError(format!("{what} does not compile:\n{}", messages.trim_end())).into())
        }
    }
}

/// Compiles `sources`, and those of `spares` that they need.
pub fn compile(
    context: &mut BuildContext,
    sources: &[(&str, &str)],
    spares: &[(&str, &str)],
) -> Result<Compiled, BuildError> {
    let paths = ["-d", CLASSES, "-classpath", CLASSES, "-sourcepath", layout::SPARE];
    let files = sources.iter().map(|(path, _)| *path);
    let arguments: Vec<&str> = OPTIONS.iter().copied().chain(paths).chain(files).collect();
    let lay = |sandbox: &mut Sandbox| {
        sandbox.reset()?;
        sandbox.put(Area::Work, &format!("{CLASSES}/.keep"), b"")?;
        sandbox.put(Area::Work, &format!("{}/.keep", layout::SPARE), b"")?;
        sources
            .iter()
            .chain(spares)
            .try_for_each(|(path, text)| sandbox.put(Area::Work, path, text.as_bytes()))
    };
    let collect = |sandbox: &mut Sandbox| -> Result<Compiled, BuildError> {
        let files =
            sandbox.take(Area::Work, CLASSES)?.into_iter().filter(|(path, _)| path.ends_with(".class"));
        let files = files.map(|(path, bytes)| (path[CLASSES.len() + 1..].to_owned(), bytes)).collect();
        sandbox.reset()?;
        Ok(Compiled::Classes(files))
    };

    let shared = context.toolchains.shared::<Shared>();
    if let Some(mut sandbox) = warm_compiler(context, &shared)? {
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
