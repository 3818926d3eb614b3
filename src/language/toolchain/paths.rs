//! Where an installation's files lie.

use std::cmp::Reverse;
use std::fs::DirEntry;
use std::path::{Path, PathBuf};

use wildmatch::WildMatch;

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

/// The paths under `top` that fit `pattern`, such as `Java/jdk*/bin`. The highest version comes first.
pub fn matching(top: &Path, pattern: &str) -> Vec<PathBuf> {
    let mut paths = vec![top.to_owned()];
    for part in pattern.split('/') {
        if !part.contains('*') {
            for path in &mut paths {
                path.push(part);
            }
            continue;
        }
        let wanted = WildMatch::new(part);
        let entries = paths.iter().flat_map(std::fs::read_dir).flatten().flatten();
        let mut found: Vec<DirEntry> = entries.filter(|entry| wanted.matches(&name_of(entry))).collect();
        found.sort_by_cached_key(|entry| Reverse(numbers_in(&name_of(entry))));
        paths = found.iter().map(DirEntry::path).collect();
    }
    paths
}

fn name_of(entry: &DirEntry) -> String {
    entry.file_name().to_string_lossy().into_owned()
}

/// `[3, 10]` for `Python3.10`. Such lists compare as versions do.
pub fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}
