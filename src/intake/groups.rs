//! Work that a download lists under a group's name, and a roster's column of groups.
//!
//! Canvas calls the work of the group `Red_1` `red_1_48213_…`, with the id of only one member. Each other
//! student whom the roster puts in `Red_1` gets a copy of it. The download must name the group: in an
//! assignment for individuals, a column of lab groups shares nothing out.

use std::collections::{BTreeSet, HashMap};

use super::{Layout, Pairing, People};
use crate::model::Student;
use crate::sheet::label;

/// By the roster's name of a group, the index of the student under whom its work came in.
pub fn work_of_groups<'a>(
    layout: Layout,
    students: &[&Student],
    pairings: &[Pairing],
    people: &'a People,
) -> HashMap<&'a str, usize> {
    // Moodle's worksheet pairs a group with all its rows.
    if layout == Layout::Moodle {
        return HashMap::new();
    }
    let mut spellings: HashMap<String, BTreeSet<&str>> = HashMap::new();
    for group in people.all.iter().filter_map(|person| person.group.as_deref()) {
        spellings.entry(label(group)).or_default().insert(group);
    }
    let mut claims: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, (student, pairing)) in students.iter().zip(pairings).enumerate() {
        let Some(named) = spellings.get(&label(student.name.as_ref().unwrap_or(&student.id))) else {
            continue;
        };
        let group = match pairing {
            Pairing::Found(rows) => people.all[rows[0]].group.as_deref().filter(|own| named.contains(own)),
            Pairing::None if named.len() == 1 => named.first().copied(),
            _ => None,
        };
        if let Some(group) = group {
            claims.entry(group).or_default().push(index);
        }
    }
    claims
        .into_iter()
        .filter(|(_, claims)| claims.len() == 1)
        .map(|(group, claims)| (group, claims[0]))
        .collect()
}
