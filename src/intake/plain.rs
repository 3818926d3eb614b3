//! Classes that no LMS named: a folder, a file or a git clone for each student.

use std::collections::{BTreeSet, HashSet};

use super::container::{Item, Storage};
use super::kind::{FileKind, source_saved_as_text, split_ending};
use super::sorted_files::SortedFiles;
use crate::model::path;

/// An item as seen from one of the folders around it.
#[derive(Clone, Copy)]
pub struct RelativeItem<'a> {
    pub path: &'a str,
    storage: &'a Storage,
}

impl<'a> RelativeItem<'a> {
    pub fn within(item: &'a Item, folder: &str) -> Option<Self> {
        Some(Self { path: item.path.strip_prefix(folder)?, storage: &item.storage })
    }

    fn whole(item: &'a Item) -> Self {
        Self { path: &item.path, storage: &item.storage }
    }

    /// The first part of the path, if that is a folder, and the rest.
    pub fn top_folder(self) -> Option<(&'a str, &'a str)> {
        match self.path.split_once('/') {
            Some((folder, _)) if ["", ".", ".."].contains(&folder) || folder.ends_with(':') => None,
            Some(parts) => Some(parts),
            None => {
                (*self.storage == Storage::Nothing && !path::is_litter(self.path)).then_some((self.path, ""))
            }
        }
    }

    /// Whether it lies beside the students' folders, and is somebody's work all the same.
    pub fn is_lone_work(self) -> bool {
        let (stem, ending) = split_ending(self.path);
        let is_work = match FileKind::of(self.path) {
            FileKind::Other => {
                source_saved_as_text(self.path).is_some() || matches!(self.storage, Storage::Refused(_))
            }
            FileKind::Document => stem != "index" && !ending.starts_with(".xls"),
            _ => true,
        };
        is_work && *self.storage != Storage::Nothing && !self.path.contains('/')
    }

    /// The folder or the lone file that may be a student's.
    pub fn entry(self) -> Option<&'a str> {
        self.top_folder().map(|(folder, _)| folder).or(self.is_lone_work().then_some(self.path))
    }
}

pub fn sort(items: Vec<Item>, sorted: &mut SortedFiles) {
    let owner = |item: RelativeItem<'_>| match item.top_folder() {
        Some((folder, _)) => Some(folder.to_owned()),
        None => item.is_lone_work().then(|| split_ending(item.path).0.to_owned()),
    };
    let students: HashSet<String> = items.iter().map(RelativeItem::whole).filter_map(owner).collect();
    for item in items {
        if let Some((folder, rest)) = RelativeItem::whole(&item).top_folder() {
            sorted.of(folder).items.push(Item { path: rest.to_owned(), ..item.clone() });
        } else if let Some(student) = students.get(split_ending(&item.path).0) {
            sorted.of(student).items.push(item);
        } else {
            sorted.leave(item);
        }
    }
}

/// The folders, and those of them that are clones.
pub fn folders<'a>(
    inside: impl IntoIterator<Item = RelativeItem<'a>>,
) -> (BTreeSet<&'a str>, BTreeSet<&'a str>) {
    let (mut all, mut clones) = (BTreeSet::new(), BTreeSet::new());
    for (folder, rest) in inside.into_iter().filter_map(RelativeItem::top_folder) {
        all.insert(folder);
        clones.extend((rest == ".git").then_some(folder));
    }
    (all, clones)
}

/// A clone's name, less the start that all of them share, is the student's login.
pub fn sort_clones(items: Vec<Item>, sorted: &mut SortedFiles) {
    let (all, clones) = folders(items.iter().map(RelativeItem::whole));
    let prefix = shared_start(if clones.is_empty() { &all } else { &clones }, '-');
    for item in &items {
        let Some((folder, rest)) = RelativeItem::whole(item).top_folder() else {
            sorted.leave(item.clone());
            continue;
        };
        let login = folder.strip_prefix(prefix).filter(|login| !login.is_empty() && !all.contains(login));
        let submission = sorted.of(login.unwrap_or(folder));
        if login.is_some() {
            submission.student.other_ids = vec![folder.to_owned()];
        }
        submission.items.push(Item { path: rest.to_owned(), ..item.clone() });
    }
}

/// The longest start, ending in `separator`, that several names share.
pub fn shared_start<'a>(names: &BTreeSet<&'a str>, separator: char) -> &'a str {
    let (Some(first), true) = (names.first(), names.len() > 1) else { return "" };
    let is_shared =
        |start: &&str| names.iter().all(|name| name.len() > start.len() && name.starts_with(start));
    let starts = first.rmatch_indices(separator).map(|(end, _)| &first[..=end]);
    // The number of `group-3` is nothing without its word.
    starts
        .filter(|start| !["group-", "team-", "student-"].iter().any(|word| start.ends_with(word)))
        .find(is_shared)
        .unwrap_or("")
}
