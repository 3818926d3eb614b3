//! Finds a program on `PATH`, or where its installer puts it.

use std::path::{Path, PathBuf};

use super::paths::matching;
use super::shims;

/// The first of these programs on `PATH` or, failing that, where installers put it. A version manager's shim
/// gives the program that it would run. Links are not followed: see `Toolchain::at`.
pub fn on_path(names: &[&str]) -> Option<PathBuf> {
    all_on_path(names).next()
}

/// Every match for `on_path`, best first.
pub fn all_on_path<'a>(names: &'a [&str]) -> impl Iterator<Item = PathBuf> + 'a {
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
