//! Paths within a submission or an exercise, with `/` between folders, and what a file's name says about it.

/// Files and folders that a system, an editor or a package manager makes, in lower case.
const LITTER: &[&str] = &[
    "__macosx",
    "thumbs.db",
    "desktop.ini",
    "node_modules",
    "__pycache__",
    "site-packages",
    "cmakefiles",
    "nbproject",
    "gradewright-results",
];
const LITTER_STARTS: &[&str] = &[".", "~$", "cmake-build-"];
const LITTER_ENDINGS: &[&str] = &["~", ".dsym", ".swp", ".swx", ".tmp"];

const HEADER_ENDINGS: &[&str] = &["h", "hpp", "hh", "hxx", "inl", "tpp", "inc"];

/// Words that mark a file or a folder as set aside.
const SET_ASIDE: &[&str] = &[
    "old",
    "older",
    "backup",
    "backups",
    "bak",
    "copy",
    "copia",
    "copie",
    "kopie",
    "orig",
    "original",
    "draft",
    "prev",
    "previous",
    "broken",
    "unused",
    "temp",
    "tmp",
    "scratch",
    "archive",
    "conflicted",
    "starter",
    "template",
    "skeleton",
    "example",
    "examples",
    "sample",
];

pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The folder with its last `/`, or nothing.
pub fn folder(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// The folders that hold `path`, from its own out to the top, which is `""`.
pub fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(slash, _)| &path[..=slash]).chain([""])
}

pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// In lower case.
pub fn ending(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or(String::new(), |(_, ending)| ending.to_lowercase())
}

/// `relative` as counted from `folder`, with `.` and `..` worked out. `None` if it leads above the top.
pub fn join(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// A header of C or C++.
pub fn is_header(path: &str) -> bool {
    HEADER_ENDINGS.contains(&ending(path).as_str())
}

/// Whether a file or folder of this name is nobody's work. Such a folder is never looked into.
pub fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    let is_autosave = name.starts_with('#') && name.ends_with('#');
    is_autosave
        || LITTER.contains(&name.as_str())
        || LITTER_STARTS.iter().any(|start| name.starts_with(start))
        || LITTER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// How many of the path's words mark it as an old copy. A count, since all may share a folder named so.
pub fn staleness(path: &str) -> usize {
    words(path).iter().filter(|word| SET_ASIDE.contains(&word.as_str())).count()
}

pub fn is_test(path: &str) -> bool {
    let mut named = words(stem(path)).into_iter().chain(words(file_name(folder(path).trim_end_matches('/'))));
    named.any(|word| matches!(word.as_str(), "test" | "tests" | "tester" | "testing" | "spec" | "conftest"))
}

/// Higher for a later version: `maze`, `maze_v2`, `maze_v10`, `maze_final`.
pub fn version(path: &str) -> (bool, u32) {
    let words = words(stem(path));
    let is_last = words.iter().any(|word| matches!(word.as_str(), "final" | "fixed" | "new" | "latest"));
    (is_last, words.last().and_then(|word| word.parse().ok()).unwrap_or(0))
}

/// Whether `path` is `original`, perhaps elsewhere or numbered by a browser or an LMS: `Test (1).m`,
/// `Test-2.m`.
pub fn is_copy_of(path: &str, original: &str) -> bool {
    let (name, wanted) = (stem(path).to_lowercase(), stem(original).to_lowercase());
    let is_numbering = |rest: &str| {
        rest.is_empty()
            || rest.starts_with([' ', '-', '('])
                && rest.chars().all(|c| c.is_ascii_digit() || " -()".contains(c))
    };
    ending(path) == ending(original) && name.strip_prefix(&wanted).is_some_and(is_numbering)
}

/// Whether the two cannot both be files in one folder.
pub fn clash(one: &str, other: &str) -> bool {
    one.split('/').zip(other.split('/')).all(|(one, other)| one == other)
}

/// In lower case, split at punctuation, digits and capitals.
pub fn words(text: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut before = ' ';
    for c in text.chars() {
        if c.is_alphanumeric() {
            let starts = !before.is_alphanumeric()
                || before.is_numeric() != c.is_numeric()
                || before.is_lowercase() && c.is_uppercase();
            match words.last_mut() {
                Some(word) if !starts => word.extend(c.to_lowercase()),
                _ => words.push(c.to_lowercase().collect()),
            }
        }
        before = c;
    }
    words
}

pub fn is_web_page(path: &str) -> bool {
    matches!(ending(path).as_str(), "html" | "htm")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_mark_a_file() {
        for path in ["maze_old.py", "Copy of maze.py", "backup/maze.py", "MazeOLD2.java", "maze - Copy.c"] {
            assert_eq!(staleness(path), 1, "{path}");
        }
        assert_eq!(staleness("golden/temple_maze.py"), 0);
        assert!(is_test("MazeTest.java") && is_test("tests/a.py") && !is_test("shortest.py"));
    }

    #[test]
    fn a_numbered_file_is_a_copy_and_a_longer_name_is_not() {
        assert!(is_copy_of("hw/driver (2).M", "Driver.m") && is_copy_of("Driver-1.m", "Driver.m"));
        assert!(!is_copy_of("Driver2.m", "Driver.m") && !is_copy_of("Driver.py", "Driver.m"));
    }
}
