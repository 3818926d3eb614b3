//! What is kept between runs in the user's cache folder. None of it is a student's, and all can be made
//! again.

use std::path::PathBuf;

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
