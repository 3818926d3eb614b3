//! The files that `init` writes.

use super::folder::PUZZLES;
use super::{embedded, fill};
use crate::model::FileBytes;
use crate::text;

/// A small exercise that already holds, to be edited into the author's own.
pub fn new_exercise() -> Vec<FileBytes> {
    embedded("skeletons/new").under("")
}

pub fn extending(base: &str, seed: &str) -> Vec<FileBytes> {
    let parts = embedded("skeletons/extending");
    let part = |name: &str| parts.get(name).map(text::decode).unwrap_or_default();
    let settings = fill(
        &part("exercise.toml"),
        &[("base", base), ("seed", seed), ("puzzle", &part(&format!("{base}.toml")))],
    );
    // Only the four puzzles can generate cases by themselves.
    let is_about_seed = |line: &&str| line.starts_with("seed") || line.starts_with("# Generates");
    let generates = PUZZLES.contains(&base);
    let settings: String =
        settings.split_inclusive('\n').filter(|line| generates || !is_about_seed(line)).collect();
    vec![
        FileBytes { path: "exercise.toml".to_owned(), bytes: settings.into() },
        FileBytes { path: "fixtures/README.md".to_owned(), bytes: part("fixtures.md").into() },
    ]
}
