//! The files that `init` writes.

use super::folder::PUZZLES;
use super::{Exercise, embedded, fill};
use crate::model::FileBytes;
use crate::text;

/// A small exercise that already holds, to be edited into the author's own.
pub fn new_exercise() -> Vec<FileBytes> {
    embedded("skeletons/new").under("")
}

/// `learnt` are tables that take the place of the puzzle's commented settings.
pub fn extending(base: &str, seed: &str, learnt: Option<&str>) -> Vec<FileBytes> {
    let parts = embedded("skeletons/extending");
    let part = |name: &str| parts.get(name).map(text::decode).unwrap_or_default();
    let learnt = learnt.filter(|tables| !tables.is_empty()).map(str::to_owned);
    let puzzle = learnt.unwrap_or_else(|| part(&format!("{base}.toml")));
    let public = Exercise::builtin(base).map_or(0, |exercise| exercise.cases.len()).to_string();
    let values = [("base", base), ("seed", seed), ("hidden_cases", &public), ("puzzle", &puzzle)];
    let settings = fill(&part("exercise.toml"), &values);
    // Only the four puzzles can generate cases by themselves.
    let is_about_seed =
        |line: &&str| ["seed", "hidden_cases", "# Generates"].iter().any(|it| line.starts_with(it));
    let generates = PUZZLES.contains(&base);
    let settings: String =
        settings.split_inclusive('\n').filter(|line| generates || !is_about_seed(line)).collect();
    vec![
        FileBytes { path: "exercise.toml".to_owned(), bytes: settings.into() },
        FileBytes { path: "fixtures/README.md".to_owned(), bytes: part("fixtures.md").into() },
    ]
}
