//! The classes of `runtime/`. They are compiled once for each JDK, and kept in the user's cache.

use std::io::{Cursor, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::javac::{Compilation, Compiled, Files};
use crate::language::cache::CachedFile;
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
    if let Some(files) = cached.as_ref().and_then(|cached| unpack(std::fs::read(&cached.path).ok()?).ok()) {
        return Ok(OurClasses { files: Arc::new(files), were_cached: true });
    }
    let files = match compilation.compile_cold(context)? {
        Compiled::Classes(files) => files,
        Compiled::Refused(messages) => {
            let messages = messages.trim_end();
            return Err(SandboxError(format!("the Java launcher does not compile:\n{messages}")).into());
        }
    };
    if let (Some(cached), Ok(packed)) = (cached, pack(&files)) {
        cached.keep(&packed);
    }
    Ok(OurClasses { files, were_cached: false })
}

fn pack(files: &Files) -> anyhow::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        zip.start_file(
            path,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The checksums of a zip show any damage.
fn unpack(packed: Vec<u8>) -> anyhow::Result<Files> {
    let mut zip = ZipArchive::new(Cursor::new(packed))?;
    let mut files = Files::new();
    for index in 0..zip.len() {
        let (mut file, mut bytes) = (zip.by_index(index)?, Vec::new());
        file.read_to_end(&mut bytes)?;
        files.push((String::from_utf8(file.name_raw().to_vec())?, bytes));
    }
    Ok(files)
}
