//! Work that a download lists under a group's name, and a roster's column of groups.
//!
//! Canvas calls the work of the group `Red_1` `red_1_48213_…`, with the id of only one member. Each other
//! student whom the roster puts in `Red_1` gets a copy of it. The download must name the group: in an
//! assignment for individuals, a column of lab groups shares nothing out.

use std::collections::{BTreeMap, BTreeSet};

use super::lms::canvas;
use super::pairing::{is_own_name, name_of};
use super::{DownloadLayout, Pairing, People, Person, describe, names_agree};
use crate::model::Student;
use crate::sheet::label;
use crate::text::list;

/// The work that came in under groups' names. Work is known by its index among the download's students.
#[derive(Default)]
pub struct GroupWork<'a> {
    /// By the roster's name of a group.
    by_group: BTreeMap<&'a str, Vec<usize>>,
    pub warnings: Vec<String>,
}

impl<'a> GroupWork<'a> {
    pub fn find(
        layout: DownloadLayout,
        students: &[&Student],
        pairings: &[Pairing],
        people: &'a People,
    ) -> Self {
        let mut found = Self::default();
        // Moodle's worksheet pairs a group with all its rows.
        if layout == DownloadLayout::Moodle {
            return found;
        }
        let mut spellings: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
        for group in people.all.iter().flat_map(Person::groups) {
            spellings.entry(label(group)).or_default().insert(group);
        }
        let is_own = |student: &Student, row: &usize| {
            is_own_name(name_of(student), &people.all[*row]) || names_agree(student, &people.all[*row])
        };
        let has_individuals = (students.iter().zip(pairings))
            .any(|(student, pairing)| pairing.rows().iter().any(|row| is_own(student, row)));
        for (index, (student, pairing)) in students.iter().zip(pairings).enumerate() {
            let name = label(name_of(student));
            let Some(named) = spellings.get(&name) else { continue };
            let group = match pairing {
                _ if pairing.rows().iter().any(|row| is_own(student, row)) => {
                    Err("it is also a student's name or id")
                }
                Pairing::Found(rows) => (people.all[rows[0]].groups())
                    .find(|own| named.contains(own))
                    .ok_or("the roster does not put this student in that group"),
                Pairing::None if has_individuals && name.chars().all(char::is_numeric) => {
                    Err("the number may be a student's id")
                }
                Pairing::None => {
                    named.first().copied().filter(|_| named.len() == 1).ok_or("several groups have that name")
                }
                _ => Err("it is not known which student this is"),
            };
            match group {
                Ok(group) => found.by_group.entry(group).or_default().push(index),
                Err(cause) => found.warnings.push(format!(
                    "the work of {} has the name of the group {}, but is not shared with its members, \
                     since {cause}",
                    describe(student),
                    list(named, "or")
                )),
            }
        }
        found
    }

    pub fn is_empty(&self) -> bool {
        self.by_group.is_empty()
    }

    pub fn group_of(&self, work: usize) -> Option<&'a str> {
        self.by_group.iter().find(|(_, works)| works.contains(&work)).map(|(group, _)| *group)
    }

    /// All the work of this person's groups, each with its group.
    pub fn open_to(&self, person: &Person) -> Vec<(&'a str, usize)> {
        let own = self.by_group.iter().filter(|(group, _)| person.groups().any(|own| own == **group));
        own.flat_map(|(group, works)| works.iter().map(|work| (*group, *work))).collect()
    }
}

/// The name under which Canvas lists this work, if that is not the student's own and no roster has said whose
/// it is. It may be a group's, whose other members seem to have handed in nothing.
pub fn unknown_group<'a>(student: &'a Student, pairing: &Pairing, people: &People) -> Option<&'a str> {
    let name = canvas::listed_name(student).filter(|_| student.group.is_none())?;
    let rows = pairing.rows();
    (!rows.is_empty() && !rows.iter().any(|&row| is_own_name(name, &people.all[row]))).then_some(name)
}
