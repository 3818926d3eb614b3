//! The files that `init` writes.

use super::{embedded, fill};
use crate::model::HandedIn;
use crate::text;

/// A small exercise that already holds, to be edited into the author's own.
pub fn new_exercise() -> Vec<HandedIn> {
    embedded("skeletons/new").under("")
}

pub fn extending(base: &str, seed: &str) -> Vec<HandedIn> {
    let parts = embedded("skeletons/extending");
    let part = |name: &str| parts.get(name).map(text::decode).unwrap_or_default();
    let settings = fill(
        &part("exercise.toml"),
        &[("base", base), ("seed", seed), ("puzzle", &part(&format!("{base}.toml")))],
    );
    vec![
        HandedIn { path: "exercise.toml".to_owned(), bytes: settings.into() },
        HandedIn { path: "fixtures/README.md".to_owned(), bytes: part("fixtures.md").into() },
    ]
}
