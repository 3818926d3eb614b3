//! A download's files as they are being sorted by student.

use std::collections::BTreeMap;

use super::Submission;
use super::shelf::{Item, Place};

#[derive(Default)]
pub struct Pile {
    pub submissions: BTreeMap<String, Submission>,
    pub unassigned: Vec<String>,
}

impl Pile {
    pub fn of(&mut self, id: &str) -> &mut Submission {
        self.submissions.entry(id.to_owned()).or_insert_with(|| Submission::empty(id))
    }

    /// Lists a file as nobody's.
    pub fn leave(&mut self, item: Item) {
        if item.place != Place::Nothing {
            self.unassigned.push(item.path);
        }
    }
}
