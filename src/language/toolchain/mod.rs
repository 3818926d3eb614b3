//! Finding compilers and interpreters on this machine.

mod environment;
mod paths;
mod search;
mod shims;
mod version;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

pub(super) use environment::LIBRARY_PATH;
pub(super) use paths::{installation, real_path};
pub(super) use search::{all_on_path, on_path};
pub(super) use shims::{ask, is_script};
use version::Version;

use crate::model::Language;
use crate::sandbox::SandboxError;

#[derive(Debug, Clone)]
pub struct Toolchain {
    /// The real compiler or interpreter, not a shim.
    pub program: PathBuf,
    /// What the sandbox must open for it: the toolchain's folders, never a home folder.
    pub readable: Vec<PathBuf>,
    /// The variables that it, and what it builds, need in the sandbox.
    pub env: Vec<(String, String)>,
    /// The arguments that make `program` print its version.
    version_arguments: &'static [&'static str],
    version: Arc<OnceLock<Result<Version, SandboxError>>>,
}

#[derive(Debug, Clone)]
pub struct Missing {
    pub language: Language,
    /// The command that installs it on this platform.
    pub install: String,
}

impl Toolchain {
    /// The toolchain of the real file behind `program`, with its installation readable.
    pub(super) fn at(program: &Path, version_arguments: &'static [&'static str]) -> Self {
        let program = real_path(program);
        let readable = installation(&program);
        let mut toolchain =
            Self { program, readable, env: Vec::new(), version_arguments, version: Arc::default() };
        toolchain.open_libraries();
        toolchain
    }

    /// Changes when the toolchain does. Starts no process.
    pub fn stamp(&self) -> String {
        let modified = std::fs::metadata(&self.program).ok().map(|file| (file.len(), file.modified().ok()));
        let variables: String = self.env.iter().map(|(name, value)| format!(" {name}={value}")).collect();
        format!("{} {modified:?}{variables}", self.program.display())
    }
}

impl Missing {
    /// With the install command that suits this platform.
    pub(super) fn new(language: Language) -> Self {
        // For apt, dnf, pacman, macOS and Windows.
        let [apt, dnf, pacman, mac, windows] = match language {
            Language::Python => ["python3", "python3", "python", "brew install python", "Python.Python.3.13"],
            Language::Java => [
                "default-jdk",
                "java-latest-openjdk-devel",
                "jdk-openjdk",
                "brew install --cask temurin",
                "EclipseAdoptium.Temurin.21.JDK",
            ],
            Language::C => {
                ["gcc", "gcc", "gcc", "xcode-select --install", "BrechtSanders.WinLibs.POSIX.UCRT"]
            }
            Language::Cpp => {
                ["g++", "gcc-c++", "gcc", "xcode-select --install", "BrechtSanders.WinLibs.POSIX.UCRT"]
            }
            Language::Rust => ["rustc", "rust", "rust", "brew install rust", "Rustlang.Rustup"],
            Language::JavaScript => ["nodejs", "nodejs", "nodejs", "brew install node", "OpenJS.NodeJS.LTS"],
            Language::Matlab => ["octave", "octave", "octave", "brew install octave", "GNU.Octave"],
        };
        let install = if cfg!(windows) {
            format!("winget install {windows}")
        } else if cfg!(target_os = "macos") {
            mac.to_owned()
        } else if Path::new("/etc/dnf").is_dir() {
            format!("sudo dnf install {dnf}")
        } else if Path::new("/etc/pacman.conf").is_file() {
            format!("sudo pacman -S {pacman}")
        } else {
            format!("sudo apt install {apt}")
        };
        Self { language, install }
    }
}
