//! A download's files as they are being sorted by student.

use std::collections::BTreeMap;

use super::Submission;
use super::container::{Item, Storage};

#[derive(Default)]
pub struct SortedFiles {
    pub submissions: BTreeMap<String, Submission>,
    pub unassigned: Vec<String>,
    pub warnings: Vec<String>,
    wrapper: String,
}

impl SortedFiles {
    /// The items inside `wrapper`, with their paths starting there. The rest are nobody's.
    pub fn open_wrapper(&mut self, mut items: Vec<Item>, wrapper: String) -> Vec<Item> {
        for outside in items.extract_if(.., |item| !item.path.starts_with(&wrapper)) {
            self.leave(outside);
        }
        for item in &mut items {
            item.path.drain(..wrapper.len());
        }
        self.wrapper = wrapper;
        items
    }

    pub fn of(&mut self, id: &str) -> &mut Submission {
        self.submissions.entry(id.to_owned()).or_insert_with(|| Submission::empty(id))
    }

    /// Lists a file as nobody's.
    pub fn leave(&mut self, item: Item) {
        if item.storage != Storage::Nothing {
            self.unassigned.push(format!("{}{}", self.wrapper, item.path));
        }
    }
}
