//! What is kept between runs in the user's cache folder. None of it is a student's, and all can be made
//! again.

use std::io::{Cursor, Read, Write};
use std::path::PathBuf;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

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

    /// Keeps several files in this one.
    pub fn pack(&self, files: &Files) {
        if let Ok(packed) = zipped(files) {
            self.keep(&packed);
        }
    }

    /// What was packed. `None` if it is missing or damaged.
    pub fn unpack(&self) -> Option<Files> {
        unzipped(std::fs::read(&self.path).ok()?).ok()
    }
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
