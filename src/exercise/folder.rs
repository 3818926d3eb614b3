//! An exercise's files, from disk or compiled in.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Component, Path};

use anyhow::{Context, Result};
use rust_embed::RustEmbed;
use walkdir::WalkDir;

use crate::model::FileBytes;

#[derive(RustEmbed)]
#[folder = "exercises"]
struct Exercises;

#[derive(RustEmbed)]
#[folder = "fixtures"]
struct Fixtures;

/// What is read from an instructor's folder unasked. It may also hold submissions and results.
const PARTS: [&str; 7] =
    ["exercise.toml", "statement.md", "cases.json", "fixtures", "drivers", "starters", "solutions"];

/// The built-ins whose rules are compiled in.
pub(super) const PUZZLES: [&str; 4] = ["hanoi", "maze", "blobs", "sudoku"];

/// The four puzzles first, then any made of data alone.
pub fn builtin_names() -> Vec<String> {
    let mut names: Vec<String> =
        Exercises::iter().filter_map(|path| Some(path.strip_suffix("/exercise.toml")?.to_owned())).collect();
    names.retain(|name| !name.contains('/'));
    names.sort_by_key(|name| {
        (PUZZLES.iter().position(|puzzle| puzzle == name).unwrap_or(PUZZLES.len()), name.clone())
    });
    names
}

/// The compiled-in files under `exercises/<folder>/`.
pub fn embedded(folder: &str) -> Folder {
    let mut files = Folder::default();
    files.embed::<Exercises>(folder, "");
    files
}

/// Files by their path in the exercise, with `/` between folders.
#[derive(Debug, Clone, Default)]
pub struct Folder(BTreeMap<String, Cow<'static, [u8]>>);

impl Folder {
    pub(super) fn builtin(name: &str) -> Self {
        let mut files = embedded(name);
        files.embed::<Fixtures>(name, "fixtures/");
        files
    }

    pub(super) fn builtin_settings(name: &str) -> String {
        Exercises::get(&format!("{name}/exercise.toml"))
            .map(|file| crate::text::decode(&file.data))
            .unwrap_or_default()
    }

    fn embed<E: RustEmbed>(&mut self, folder: &str, into: &str) {
        let start = format!("{folder}/");
        for path in E::iter() {
            if let Some(rest) = path.strip_prefix(&start)
                && let Some(file) = E::get(&path)
            {
                self.0.insert(format!("{into}{rest}"), file.data);
            }
        }
    }

    pub(super) fn read(root: &Path) -> Result<Self> {
        let mut files = Self::default();
        for part in PARTS {
            files.read_part(root, part)?;
        }
        Ok(files)
    }

    /// Adds a file or folder, if it is there and lies inside `root`.
    pub(super) fn read_part(&mut self, root: &Path, part: &str) -> Result<()> {
        let is_inside = Path::new(part).components().all(|piece| matches!(piece, Component::Normal(_)));
        if !is_inside || part.is_empty() || !root.join(part).exists() {
            return Ok(());
        }
        let is_litter = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && crate::model::path::is_litter(&entry.file_name().to_string_lossy())
        };
        for entry in
            WalkDir::new(root.join(part)).follow_links(true).into_iter().filter_entry(|it| !is_litter(it))
        {
            let entry = entry.with_context(|| format!("cannot read {}", root.join(part).display()))?;
            let pieces = entry.path().strip_prefix(root)?.iter().map(|piece| piece.to_string_lossy());
            let pieces: Vec<_> = pieces.collect();
            if entry.file_type().is_file() {
                self.0.insert(pieces.join("/"), crate::files::read(entry.path())?.into());
            }
        }
        Ok(())
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(AsRef::as_ref)
    }

    pub fn all(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), bytes.as_ref()))
    }

    /// The files whose path begins with `start`, without that beginning.
    pub fn under(&self, start: &str) -> Vec<FileBytes> {
        let inside = self.all().filter_map(|(path, bytes)| Some((path.strip_prefix(start)?, bytes)));
        inside.map(|(path, bytes)| FileBytes { path: path.to_owned(), bytes: bytes.to_vec() }).collect()
    }

    /// A file under its bare name, or what a folder holds. Empty if there is neither.
    pub fn program(&self, path: &str) -> Vec<FileBytes> {
        let path = path.trim_end_matches('/');
        match self.get(path) {
            Some(bytes) => vec![FileBytes {
                path: path.rsplit('/').next().unwrap_or(path).to_owned(),
                bytes: bytes.to_vec(),
            }],
            None => self.under(&format!("{path}/")),
        }
    }

    /// Each file or folder in `solutions/<which>`, by name.
    pub fn solutions(&self, which: &str) -> Vec<(String, Vec<FileBytes>)> {
        let start = format!("solutions/{which}/");
        let mut names: Vec<&str> =
            self.all().filter_map(|(path, _)| path.strip_prefix(&start)?.split('/').next()).collect();
        names.sort_unstable();
        names.dedup();
        names.into_iter().map(|name| (name.to_owned(), self.program(&format!("{start}{name}")))).collect()
    }
}
