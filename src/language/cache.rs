//! What is kept between runs in the user's cache folder. None of it is a student's, and all can be made
//! again.

use std::collections::HashMap;
use std::io::{Cursor, Read, Write};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{BuildContext, BuildError};
use crate::sandbox::Files;

/// `None` where the user has no home.
pub fn folder() -> Option<PathBuf> {
    let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" };
    let named = std::env::var_os(variable).map(PathBuf::from).filter(|folder| folder.is_absolute());
    let usual = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let caches = named.or_else(|| Some(std::env::home_dir()?.join(usual)))?;
    Some(caches.join("gradewright"))
}

/// A file that the grader built from sources of its own. Only its latest version is kept.
pub(super) struct CachedFile {
    pub path: PathBuf,
}

impl CachedFile {
    /// `name` says what it is, and `version` holds all that its contents depend on.
    pub fn new(name: &str, version: &str) -> Option<Self> {
        let hash = |text: &str| blake3::hash(text.as_bytes()).to_hex()[..24].to_owned();
        Some(Self { path: folder()?.join("built").join(hash(name)).join(hash(version)) })
    }

    /// Where the cache cannot be written, the file is simply built again next time.
    pub fn keep(&self, bytes: &[u8]) {
        let Some(folder) = self.path.parent() else { return };
        for other in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            if other.path() != self.path {
                std::fs::remove_file(other.path()).ok();
            }
        }
        crate::files::write_durably(&self.path, bytes).ok();
    }
}

/// Code of the grader's own, compiled by one toolchain.
#[derive(Clone)]
pub(super) struct Prebuilt {
    pub files: Arc<Files>,
    /// It was found in the cache, which therefore lasts from run to run.
    pub was_cached: bool,
}

/// By name.
#[derive(Default)]
struct Shared(Mutex<HashMap<String, Arc<Mutex<Option<Prebuilt>>>>>);

/// What `build` makes, which is called only if neither this run nor the cache has it. `name` says what it is,
/// and `recipe` holds all that it depends on beside the toolchain.
///
/// What is built is shared, so `build` must not run in a sandbox that holds a student's file.
pub(super) fn prebuilt(
    context: &mut BuildContext,
    name: &str,
    recipe: impl FnOnce() -> String,
    build: impl FnOnce(&mut BuildContext) -> Result<Files, BuildError>,
) -> Result<Prebuilt, BuildError> {
    let name = format!("{name} of {}", context.toolchain.program.display());
    let shared = context.toolchains.shared::<Shared>();
    let slot =
        Arc::clone(shared.0.lock().unwrap_or_else(PoisonError::into_inner).entry(name.clone()).or_default());
    let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(known) = &*slot {
        return Ok(known.clone());
    }
    let cached = CachedFile::new(&name, &format!("{} {}", context.toolchain.stamp(), recipe()));
    if let Some(files) = cached.as_ref().and_then(|it| unzipped(std::fs::read(&it.path).ok()?).ok()) {
        return Ok(slot.insert(Prebuilt { files: Arc::new(files), was_cached: true }).clone());
    }
    let files = build(context)?;
    if let (Some(cached), Ok(bytes)) = (cached, zipped(&files)) {
        cached.keep(&bytes);
    }
    Ok(slot.insert(Prebuilt { files: Arc::new(files), was_cached: false }).clone())
}

fn zipped(files: &Files) -> anyhow::Result<Vec<u8>> {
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
fn unzipped(packed: Vec<u8>) -> anyhow::Result<Files> {
    let mut zip = ZipArchive::new(Cursor::new(packed))?;
    let mut files = Files::new();
    for index in 0..zip.len() {
        let (mut file, mut bytes) = (zip.by_index(index)?, Vec::new());
        file.read_to_end(&mut bytes)?;
        files.push((String::from_utf8(file.name_raw().to_vec())?, bytes));
    }
    Ok(files)
}
