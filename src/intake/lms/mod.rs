//! The names that each LMS gives to what students hand in. One file an LMS.

pub mod blackboard;
pub mod brightspace;
pub mod canvas;
pub mod gradescope;
pub mod moodle;

use std::collections::{BTreeMap, BTreeSet};

use super::container::{Item, Storage};
use super::unpack::some_of;
use super::{EarlierUpload, Submission};
use crate::model::{Timing, path};

/// The first part of a path, and the rest, which is empty for a file.
fn split_top(path: &str) -> (&str, &str) {
    path.split_once('/').unwrap_or((path, ""))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The student's own path, from what is left of the LMS's name and what lies below that.
fn own_path(name: &str, below: &str) -> String {
    // `..` or nothing may be left of a name, which must not become a part of a path.
    let parts = [name, below].into_iter().filter(|part| !["", ".", ".."].contains(part));
    parts.collect::<Vec<_>>().join("/")
}

/// Gives `item` to a student under their own path for it, unless that shows it to be clutter.
fn give(items: &mut Vec<Item>, item: Item, path: String) {
    match () {
        () if item.escapes() => items.push(item),
        () if item.storage == Storage::Nothing || path.split('/').any(path::is_litter) => {}
        () if path.is_empty() => items.push(item),
        () => items.push(Item { path, ..item }),
    }
}

/// Gives a student their attempts, of which the one with the highest key is the latest.
fn give_attempts<K>(
    submission: &mut Submission,
    attempts: BTreeMap<K, Vec<Item>>,
    timing_of: impl Fn(&K) -> Timing,
) {
    let mut uploads: Vec<EarlierUpload> =
        attempts.into_iter().map(|(key, items)| EarlierUpload { timing: timing_of(&key), items }).collect();
    let Some(EarlierUpload { timing, items }) = uploads.pop() else { return };
    if !uploads.is_empty() {
        let earlier: BTreeSet<&str> =
            uploads.iter().flat_map(|upload| &upload.items).map(|item| path::file_name(&item.path)).collect();
        let gone =
            earlier.into_iter().filter(|name| items.iter().all(|item| path::file_name(&item.path) != *name));
        let gone: Vec<String> = gone.map(str::to_owned).collect();
        let without =
            if gone.is_empty() { String::new() } else { format!(", which lacks {}", some_of(&gone)) };
        submission.notes.push(format!("took the latest of {} attempts{without}", uploads.len() + 1));
    }
    (submission.timing, submission.items, submission.earlier) = (timing, items, uploads);
}
