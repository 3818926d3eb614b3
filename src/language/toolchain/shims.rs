//! The real program behind a version manager's shim, which is slow and cannot run in the sandbox.
//!
//! For example, `~/.pyenv/shims/python3` with 3.12 selected gives `~/.pyenv/versions/3.12.4/bin/python3`.

use std::ffi::OsStr;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::paths::{matching, real_path};

/// `file` itself unless it is a shim. Nothing if it only passes on to the next of its name on `PATH`.
pub(super) fn resolve(file: &Path) -> Option<PathBuf> {
    let (folder, name) = (file.parent()?, file.file_stem()?);
    let real = real_path(file);
    let target = real.file_stem()?.to_string_lossy();
    if matches!(&*target, "ccache" | "sccache" | "distcc") || folder.ends_with("ccache") {
        return None;
    }
    let rustup = folder.join(format!("rustup{}", std::env::consts::EXE_SUFFIX));
    if name == "rustc" && rustup.is_file() {
        return which(&rustup, name).or_else(|| (target != "rustup").then(|| file.to_owned()));
    }
    match &*target {
        "mise" => return which(&real, name),
        "volta-shim" => return which(&real.with_file_name("volta"), name),
        _ if !folder.ends_with("shims") => return Some(file.to_owned()),
        _ => {}
    }
    let root = folder.parent()?;
    let manager = root.file_name()?.to_string_lossy().trim_start_matches('.').to_owned();
    if let Some(versions) = selected_versions(root, &manager) {
        for version in versions.iter().take_while(|version| *version != "system") {
            // `3.12` also selects `3.12.4`.
            let mut folders = vec![root.join("versions").join(version)];
            folders.extend(matching(root, &format!("versions/{version}.*")));
            for folder in folders {
                let program = folder.join("bin").join(file.file_name()?);
                if program.is_file() {
                    return Some(program);
                }
            }
        }
        return None;
    }
    let managers = [root.join("bin").join(&manager), PathBuf::from(&manager)];
    managers.iter().find_map(|manager| which(manager, name))
}

/// The versions that pyenv, or a manager modelled on it, would try here.
fn selected_versions(root: &Path, manager: &str) -> Option<Vec<String>> {
    let local_file = match manager {
        "pyenv" => ".python-version",
        "nodenv" => ".node-version",
        "jenv" => ".java-version",
        _ => return None,
    };
    // A variable outranks the nearest local file, which outranks the global one.
    let mut settings = Vec::from_iter(std::env::var(format!("{}_VERSION", manager.to_uppercase())));
    let here = std::env::current_dir().unwrap_or_default();
    let files = here.ancestors().map(|folder| folder.join(local_file)).chain([root.join("version")]);
    settings.extend(files.filter(|file| file.is_file()).flat_map(std::fs::read_to_string));

    // A path here would let a handed-in file choose the interpreter.
    let is_name = |word: &&str| word.starts_with(char::is_alphanumeric) && !word.contains(['/', '\\']);
    let words = settings.iter().flat_map(|text| text.split([':', ' ', '\r', '\n']));
    Some(words.filter(is_name).map(String::from).collect())
}

fn which(manager: &Path, name: &OsStr) -> Option<PathBuf> {
    ask(manager, &["which", name.to_str()?]).map(PathBuf::from).filter(|file| file.is_file())
}

/// What one of this machine's own tools prints, trimmed. It runs outside the sandbox, and so away from the
/// working folder, where a handed-in settings file could steer it.
pub fn ask(program: &Path, arguments: &[&str]) -> Option<String> {
    let away = std::env::temp_dir().ancestors().last()?.to_owned();
    let output =
        Command::new(program).args(arguments).current_dir(away).stdin(Stdio::null()).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

/// Whether `program` starts with `#!`, and so may well start another program.
pub fn is_script(program: &Path) -> bool {
    let mut start = [0; 2];
    std::fs::File::open(program).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *b"#!"
}
