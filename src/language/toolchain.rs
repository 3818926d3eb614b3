//! Finding compilers and interpreters on this machine.

use std::path::{Path, PathBuf};

use super::shims;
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
    /// The toolchain of the real file behind `program`, with its installation readable.
    pub(super) fn at(program: &Path, version_arguments: &'static [&'static str]) -> Self {
        let program = real_path(program);
        Self { readable: installation(&program), program, version_arguments }
    }

    /// Changes when the toolchain does. Starts no process.
    pub fn stamp(&self) -> String {
        let modified = std::fs::metadata(&self.program).ok().map(|file| (file.len(), file.modified().ok()));
        format!("{} {modified:?}", self.program.display())
    }
}

/// With links followed. On Windows that would give a `\\?\` path, which many tools cannot take.
pub(super) fn real_path(path: &Path) -> PathBuf {
    if cfg!(windows) { path.to_owned() } else { path.canonicalize().unwrap_or_else(|_| path.to_owned()) }
}

/// What `program` needs to read: the folder above its `bin`, unless that holds a person's own files too.
pub(super) fn installation(program: &Path) -> Vec<PathBuf> {
    let Some(folder) = program.parent() else { return Vec::new() };
    let top = if folder.ends_with("bin") { folder.parent().unwrap_or(folder) } else { folder };
    let is_personal = top.parent().is_none()
        || std::env::home_dir().is_some_and(|home| {
            let home = real_path(&home);
            home.starts_with(top) || top == home.join(".local") || top == home.join(".cargo")
        });
    if !is_personal {
        return vec![top.to_owned()];
    }
    let libraries = ["lib", "lib64", "libexec", "include"].map(|name| top.join(name));
    libraries.into_iter().filter(|folder| folder.is_dir()).chain([program.to_owned()]).collect()
}

/// The first of these programs on `PATH` or, failing that, where installers put it. A version manager's shim
/// gives the program that it would run. Links are not followed: see `Toolchain::at`.
pub(super) fn on_path(names: &[&str]) -> Option<PathBuf> {
    all_on_path(names).next()
}

/// Every match for `on_path`, best first.
pub(super) fn all_on_path<'a>(names: &'a [&str]) -> impl Iterator<Item = PathBuf> + 'a {
    let path = std::env::var_os("PATH").unwrap_or_default();
    // A relative entry could name a folder of submissions.
    let folders: Vec<PathBuf> = std::env::split_paths(&path).filter(|folder| folder.is_absolute()).collect();
    let search = move |folders: Vec<PathBuf>| {
        let files = names.iter().map(|name| format!("{name}{}", std::env::consts::EXE_SUFFIX));
        files.flat_map(move |file| folders.iter().map(|folder| folder.join(&file)).collect::<Vec<_>>())
    };
    let elsewhere = std::iter::once_with(usual_folders).flat_map(search);
    search(folders).chain(elsewhere).filter(|file| file.is_file()).filter_map(|file| shims::resolve(&file))
}

/// Where Windows and macOS installers put programs without adding them to `PATH`.
fn usual_folders() -> Vec<PathBuf> {
    let (tops, patterns): (Vec<PathBuf>, &[&str]) = if cfg!(windows) {
        let variables = ["ProgramFiles", "ProgramFiles(x86)"].into_iter().filter_map(std::env::var_os);
        let own = std::env::var_os("LOCALAPPDATA").map(|folder| Path::new(&folder).join("Programs"));
        let patterns = &[
            "GNU Octave/Octave-*/mingw64/bin",
            "Octave/Octave-*/mingw64/bin",
            "Python/Python3*",
            "Python3*",
            "nodejs",
            "Eclipse Adoptium/jdk*/bin",
            "Microsoft/jdk*/bin",
            "Java/jdk*/bin",
            "msys64/ucrt64/bin",
            "msys64/mingw64/bin",
            "MinGW/bin",
        ];
        (variables.map(PathBuf::from).chain(own).chain(["C:\\".into()]).collect(), patterns)
    } else if cfg!(target_os = "macos") {
        let patterns = &[
            "opt/homebrew/bin",
            "opt/homebrew/opt/openjdk/bin",
            "usr/local/bin",
            "usr/local/opt/openjdk/bin",
            "Applications/Octave*/Contents/Resources/usr/bin",
        ];
        (vec!["/".into()], patterns)
    } else {
        return Vec::new();
    };
    tops.iter().flat_map(|top| patterns.iter().flat_map(|pattern| matching(top, pattern))).collect()
}

/// The paths under `top` that fit `pattern`, whose parts may end in `*`. The highest version comes first.
pub(super) fn matching(top: &Path, pattern: &str) -> Vec<PathBuf> {
    pattern.split('/').fold(vec![top.to_owned()], |folders, part| {
        let Some(start) = part.strip_suffix('*') else {
            return folders.iter().map(|folder| folder.join(part)).collect();
        };
        let entries = folders.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let mut found: Vec<_> =
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(start)).collect();
        found.sort_by_cached_key(|entry| {
            let name = entry.file_name().to_string_lossy().into_owned();
            let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
            std::cmp::Reverse(numbers.collect::<Vec<u64>>())
        });
        found.iter().map(std::fs::DirEntry::path).collect()
    })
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
