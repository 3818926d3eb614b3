//! Finding compilers and interpreters on this machine.

use std::path::PathBuf;

use crate::model::Language;

#[derive(Debug, Clone)]
pub struct Toolchain {
    /// The real compiler or interpreter, not a shim.
    pub program: PathBuf,
    /// What the sandbox must open for it: the toolchain's folders, never a home folder.
    pub readable: Vec<PathBuf>,
    /// The arguments that make `program` print its version.
    pub version_arguments: &'static [&'static str],
}

#[derive(Debug, Clone)]
pub struct Missing {
    pub language: Language,
    /// The command that installs it on this platform.
    pub install: String,
}

impl Toolchain {
    /// Changes when the toolchain does. Starts no process.
    pub fn stamp(&self) -> String {
        let modified = std::fs::metadata(&self.program).ok().map(|file| (file.len(), file.modified().ok()));
        format!("{} {modified:?}", self.program.display())
    }
}

/// The first of these programs on `PATH`.
pub(super) fn on_path(names: &[&str]) -> Option<PathBuf> {
    let path = std::env::var_os("PATH")?;
    let files = names.iter().map(|name| format!("{name}{}", std::env::consts::EXE_SUFFIX));
    files
        .flat_map(|file| std::env::split_paths(&path).map(move |folder| folder.join(&file)))
        .find(|file| file.is_file())
}

impl Missing {
    /// With the install command that suits this platform.
    pub(super) fn new(language: Language) -> Self {
        Self { language, install: String::new() } // SKELETON
    }
}
