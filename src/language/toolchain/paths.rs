//! Where an installation's files lie.

use std::path::{Path, PathBuf};

/// With links followed. On Windows that would give a `\\?\` path, which many tools cannot take.
pub fn real_path(path: &Path) -> PathBuf {
    if cfg!(windows) { path.to_owned() } else { path.canonicalize().unwrap_or_else(|_| path.to_owned()) }
}

/// What `program` needs to read: the folder above its `bin`, unless that holds a person's own files too.
pub fn installation(program: &Path) -> Vec<PathBuf> {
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

/// The paths under `top` that fit `pattern`, whose parts may end in `*`. The highest version comes first.
pub fn matching(top: &Path, pattern: &str) -> Vec<PathBuf> {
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
