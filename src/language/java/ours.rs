//! The classes of `runtime/`. They are compiled once for each JDK, and kept in the user's cache.

use std::sync::{Arc, Mutex, PoisonError};

use super::javac::{Compilation, Compiled};
use crate::language::cache::CachedFile;
use crate::language::{BuildContext, BuildError};
use crate::sandbox::{Files, SandboxError};

macro_rules! sources {
    ($($name:literal),*) => {
        &[$((concat!("ours/", $name, ".java"), include_str!(concat!("runtime/", $name, ".java")))),*]
    };
}

#[rustfmt::skip]
const SOURCES: &[(&str, &str)] = sources!(
    "Compiler", "JdkListings", "Launcher", "Run", "Classes", "Streams", "Keyboard", "Crash", "Hooks", "Probe",
    "Owner", "Types", "Muting", "Harness", "Request", "Reply", "Student", "Values"
);

#[derive(Clone)]
pub struct OurClasses {
    pub files: Arc<Files>,
    /// They were found in the cache, which therefore lasts from run to run.
    pub were_cached: bool,
}

#[derive(Default)]
struct Shared(Mutex<Option<OurClasses>>);

pub fn compilation() -> Compilation {
    let sources = SOURCES.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect();
    Compilation { sources, ..Compilation::default() }
}

/// Call this before any student's file is in the sandbox: what it builds is shared.
pub fn classes(context: &mut BuildContext) -> Result<OurClasses, BuildError> {
    let shared = context.toolchains.shared::<Shared>();
    let mut slot = shared.0.lock().unwrap_or_else(PoisonError::into_inner);
    match &*slot {
        Some(classes) => Ok(classes.clone()),
        None => Ok(slot.insert(find_or_compile(context)?).clone()),
    }
}

fn find_or_compile(context: &mut BuildContext) -> Result<OurClasses, BuildError> {
    let compilation = compilation();
    let name = format!("Java classes of {}", context.toolchain.program.display());
    let version = format!("{} {:?} {SOURCES:?}", context.toolchain.stamp(), compilation.arguments());
    let cached = CachedFile::new(&name, &version);
    if let Some(files) = cached.as_ref().and_then(CachedFile::unpack) {
        return Ok(OurClasses { files: Arc::new(files), were_cached: true });
    }
    let files = match compilation.compile_cold(context)? {
        Compiled::Classes(files) => files,
        Compiled::Refused(messages) => {
            let messages = messages.trim_end();
            return Err(SandboxError(format!("the Java launcher does not compile:\n{messages}")).into());
        }
    };
    if let Some(cached) = cached {
        cached.pack(&files);
    }
    Ok(OurClasses { files, were_cached: false })
}
