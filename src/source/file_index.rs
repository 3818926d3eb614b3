//! Finds files by the names that imports give them, without looking at each.

use std::collections::HashMap;

use crate::model::path;

/// The files that stand for their folder when it is imported.
pub const FOLDER_FILES: [&str; 3] = ["__init__.py", "index.js", "mod.rs"];

#[derive(Debug, Default)]
pub struct FileIndex {
    by_path: HashMap<String, usize>,
    /// Under each last part, in lower case, by which an import could name the file.
    by_name: HashMap<String, Vec<usize>>,
}

impl FileIndex {
    pub fn of<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        let mut index = Self::default();
        for (file, whole) in paths.enumerate() {
            index.by_path.entry(whole.to_owned()).or_insert(file);
            for name in import_names(whole) {
                let files = index.by_name.entry(path::file_name(&name).to_owned()).or_default();
                if files.last() != Some(&file) {
                    files.push(file);
                }
            }
        }
        index
    }

    pub fn at(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = usize> + use<'_> {
        self.by_name.get(&name.to_lowercase()).into_iter().flatten().copied()
    }
}

/// The names that a file answers to, in lower case and after a `/`. The first is its whole path.
pub fn import_names(file: &str) -> Vec<String> {
    let whole = format!("/{}", file.to_lowercase());
    let folder = path::folder(&whole).to_owned();
    let bare = format!("{folder}{}", path::stem(&whole));
    // An LMS adds `-1` or ` (1)` to the name of a file that is handed in again.
    let unnumbered = without_copy_number(&bare).to_owned();
    let stands_for_folder = FOLDER_FILES.iter().any(|name| path::stem(name) == path::file_name(&unnumbered));
    let mut names = vec![whole, bare, unnumbered];
    if stands_for_folder {
        names.push(folder.trim_end_matches('/').to_owned());
    }
    names
}

fn without_copy_number(name: &str) -> &str {
    let bare = name.trim_end_matches(')').trim_end_matches(|c: char| c.is_ascii_digit());
    bare.strip_suffix(['-', '(']).map_or(name, str::trim_end)
}
