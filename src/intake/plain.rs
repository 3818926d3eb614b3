//! Classes that no LMS named: a folder, a file or a git clone for each student.

use std::collections::{BTreeSet, HashSet};

use super::kind::{Kind, is_clutter, source_saved_as_text, split_ending};
use super::pile::Pile;
use super::shelf::{Item, Place};

/// The first part of a path, if that is a folder, and the rest.
pub fn top_folder(item: &Item) -> Option<(&str, &str)> {
    match item.path.split_once('/') {
        Some((folder, _)) if ["", ".", ".."].contains(&folder) || folder.ends_with(':') => None,
        Some(parts) => Some(parts),
        None => (item.place == Place::Nothing && !is_clutter(&item.path)).then_some((&item.path, "")),
    }
}

/// Whether a file that lies beside the students' folders is somebody's work.
pub fn is_lone_work(item: &Item) -> bool {
    let is_work = match Kind::of(&item.path) {
        Kind::Other => source_saved_as_text(&item.path).is_some() || matches!(item.place, Place::Refused(_)),
        Kind::Document => item.path != "index.html" && !item.path.ends_with(".xlsx"),
        _ => true,
    };
    is_work && item.place != Place::Nothing && !item.path.contains('/')
}

pub fn sort(items: Vec<Item>, pile: &mut Pile) {
    let owner = |item: &Item| match top_folder(item) {
        Some((folder, _)) => Some(folder.to_owned()),
        None => is_lone_work(item).then(|| split_ending(&item.path).0.to_owned()),
    };
    let students: HashSet<String> = items.iter().filter_map(owner).collect();
    for item in items {
        if let Some((folder, rest)) = top_folder(&item) {
            pile.of(folder).items.push(Item { path: rest.to_owned(), ..item.clone() });
        } else if let Some(student) = students.get(split_ending(&item.path).0) {
            pile.of(student).items.push(item);
        } else {
            pile.leave(item);
        }
    }
}

pub fn are_clones(items: &[Item]) -> bool {
    let folders: HashSet<&str> = items.iter().filter_map(top_folder).map(|(folder, _)| folder).collect();
    let clones = items.iter().filter_map(top_folder).filter(|(_, rest)| *rest == ".git").count();
    clones * 2 > folders.len()
}

/// A clone's name, less the start that all of them share, is the student's login.
pub fn sort_clones(items: Vec<Item>, pile: &mut Pile) {
    let folders: BTreeSet<&str> = items.iter().filter_map(top_folder).map(|(folder, _)| folder).collect();
    let clones: BTreeSet<&str> = items
        .iter()
        .filter_map(top_folder)
        .filter(|(_, rest)| *rest == ".git")
        .map(|(folder, _)| folder)
        .collect();
    let prefix = shared_start(if clones.is_empty() { &folders } else { &clones }, '-');
    for item in &items {
        let Some((folder, rest)) = top_folder(item) else {
            pile.leave(item.clone());
            continue;
        };
        let login = folder.strip_prefix(prefix).filter(|login| !login.is_empty() && !folders.contains(login));
        let submission = pile.of(login.unwrap_or(folder));
        if login.is_some() {
            submission.student.other_ids = vec![folder.to_owned()];
        }
        submission.items.push(Item { path: rest.to_owned(), ..item.clone() });
    }
}

/// The longest start, ending in `separator`, that several names share and that leaves more than numbers.
pub fn shared_start<'a>(names: &BTreeSet<&'a str>, separator: char) -> &'a str {
    let (Some(first), true) = (names.first(), names.len() > 1) else { return "" };
    let fits = |start: &&str| {
        names.iter().all(|name| name.len() > start.len() && name.starts_with(start))
            && (separator != '-'
                || names.iter().any(|name| !name[start.len()..].bytes().all(|byte| byte.is_ascii_digit())))
    };
    first.rmatch_indices(separator).map(|(end, _)| &first[..=end]).find(fits).unwrap_or("")
}
