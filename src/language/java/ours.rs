//! The classes of `runtime/`. They are compiled once for each JDK, and kept in the user's cache.

use super::javac::{Compilation, Compiled};
use crate::language::cache::{Prebuilt, prebuilt};
use crate::language::{BuildContext, BuildError};
use crate::sandbox::SandboxError;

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

pub fn compilation() -> Compilation {
    let sources = SOURCES.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect();
    Compilation { sources, ..Compilation::default() }
}

/// Call this before any student's file is in the sandbox: what it builds is shared.
pub fn classes(context: &mut BuildContext) -> Result<Prebuilt, BuildError> {
    let recipe = || format!("{:?} {SOURCES:?}", compilation().arguments());
    prebuilt(context, "Java classes", recipe, |context| match compilation().compile_cold(context)? {
        Compiled::Classes(files) => Ok(files.to_vec()),
        Compiled::Refused(messages) => {
            Err(SandboxError(format!("the Java launcher does not compile:\n{}", messages.trim_end())).into())
        }
    })
}
