//! What a student handed in that the grader does not read, but a marker may: a report, a picture, typed text,
//! or all of a submission that was refused.

use std::collections::{BTreeMap, HashSet};

use super::container::{Container, Item, Storage};
use super::kind::{FileKind, is_built};
use super::unpack::{DEEPEST_ARCHIVE, MOST_ARCHIVE_ENTRIES, stated_entries};
use crate::model::{FileBytes, path};
use crate::text;

const MOST_FILES: usize = 200;
const MOST_MB: u64 = 32;
/// What is unpacked on the way, and not kept.
const MOST_ARCHIVE_MB: u64 = 128;

#[derive(Debug, Default)]
pub struct Attachments {
    /// Sorted by path.
    pub files: Vec<FileBytes>,
    /// The names of the first files that are past the limits, or cannot be read.
    pub left_out: Vec<String>,
}

struct Gatherer<'a> {
    /// The contents of the graded files. An archive's may have been graded under other paths.
    graded: HashSet<&'a [u8]>,
    files: BTreeMap<String, Vec<u8>>,
    left_out: Vec<String>,
    room: u64,
    archive_room: u64,
}

/// All of `items` but the `graded` files, compiled programs and build folders. It refuses nothing.
pub fn gather(container: &Container, items: &[Item], graded: &[FileBytes]) -> Attachments {
    let mut gatherer = Gatherer {
        graded: graded.iter().map(|file| file.bytes.as_slice()).collect(),
        files: BTreeMap::new(),
        left_out: Vec::new(),
        room: MOST_MB << 20,
        archive_room: MOST_ARCHIVE_MB << 20,
    };
    let graded_paths: HashSet<&str> = graded.iter().map(|file| file.path.as_str()).collect();
    for item in items.iter().filter(|item| !graded_paths.contains(item.path.as_str())) {
        gatherer.add(container, item, "", 0);
    }
    let files = gatherer.files.into_iter().map(|(path, bytes)| FileBytes { path, bytes }).collect();
    Attachments { files, left_out: gatherer.left_out }
}

impl Gatherer<'_> {
    /// `within` names the archives around the item.
    fn add(&mut self, container: &Container, item: &Item, within: &str, depth: usize) {
        let (kind, name) = (FileKind::of(&item.path), format!("{within}{}", item.path));
        let is_build_output = kind == FileKind::Compiled || (kind == FileKind::Other && is_built(&item.path));
        if item.storage == Storage::Nothing || is_build_output {
            return;
        }
        if kind == FileKind::Archive
            && depth < DEEPEST_ARCHIVE
            && let Some((archive, items)) = self.open(container, item)
        {
            for inner in &items {
                self.add(&archive, inner, &format!("{name}/"), depth + 1);
            }
            return;
        }
        match self.read(container, item) {
            Some(bytes) if self.graded.contains(bytes.as_slice()) => {}
            Some(bytes) => drop(self.files.insert(name, bytes)),
            None if self.left_out.len() < MOST_FILES => self.left_out.push(text::clip(&name, 200)),
            None => {}
        }
    }

    fn read(&mut self, container: &Container, item: &Item) -> Option<Vec<u8>> {
        if self.files.len() >= MOST_FILES {
            return None;
        }
        self.room = self.room.checked_sub(item.size)?;
        container.read(item).ok()
    }

    fn open(&mut self, container: &Container, item: &Item) -> Option<(Container, Vec<Item>)> {
        self.archive_room = self.archive_room.checked_sub(item.size)?;
        let mut bytes = container.seekable(item).ok()?;
        if stated_entries(&mut *bytes).ok()? > MOST_ARCHIVE_ENTRIES {
            return None;
        }
        let opened = Container::archive(path::file_name(&item.path), bytes, &mut self.archive_room);
        // A failure does not say how much it unpacked, and a thousand more could follow.
        opened.inspect_err(|_| self.archive_room /= 2).ok()
    }
}
