//! Joins the students of a download to the rows of a roster or a gradebook, and never by a guess.
//!
//! Four rules are tried in turn, each on the students who are still left: the Moodle group, the LMS's own id,
//! any other id, and the name. So if two folders are called `s017` and `given_family`, the first takes the
//! row with that login, and only then does the second look for its name. A row that two students claim goes
//! to neither.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::{DownloadLayout, People, Person};
use crate::model::Student;
use crate::sheet::label;

/// The numbers are indices into [`People::all`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Pairing {
    /// One row, or all of a Moodle group's.
    Found(Vec<usize>),
    /// Each of these rows could be theirs.
    Several(Vec<usize>),
    /// This row could be theirs or another student's.
    Shared(usize),
    None,
}

#[derive(Default)]
struct PeopleIndex(HashMap<String, BTreeSet<usize>>);

impl PeopleIndex {
    fn of<K: IntoIterator<Item = String>>(people: &People, keys: impl Fn(&Person) -> K) -> Self {
        let mut index = Self::default();
        for (row, person) in people.all.iter().enumerate() {
            for key in keys(person).into_iter().filter(|key| !key.is_empty()) {
                index.0.entry(key).or_default().insert(row);
            }
        }
        index
    }

    fn find(&self, keys: impl IntoIterator<Item = String>) -> Vec<usize> {
        let rows: BTreeSet<usize> =
            keys.into_iter().filter_map(|key| self.0.get(&key)).flatten().copied().collect();
        rows.into_iter().collect()
    }
}

/// One pairing for each student, who came from a download of this `layout`.
pub fn pair(layout: DownloadLayout, students: &[&Student], people: &People) -> Vec<Pairing> {
    let finder = Finder::new(layout, students, people);
    let mut pairings = vec![Pairing::None; students.len()];
    let mut is_taken = vec![false; people.all.len()];
    for rule in [Rule::Group, Rule::LmsId, Rule::OtherId, Rule::Name] {
        let open = (0..students.len()).filter(|&student| pairings[student] == Pairing::None);
        let claims: Vec<(usize, Vec<usize>)> =
            open.map(|student| (student, finder.rows(rule, students[student]))).collect();
        let mut claimants = vec![0usize; people.all.len()];
        claims.iter().flat_map(|(_, rows)| rows).for_each(|&row| claimants[row] += 1);
        for (student, rows) in claims.into_iter().filter(|(_, rows)| !rows.is_empty()) {
            pairings[student] = match rows.iter().find(|&&row| is_taken[row] || claimants[row] > 1) {
                _ if rows.len() > 1 && rule != Rule::Group => Pairing::Several(rows),
                Some(&row) => Pairing::Shared(row),
                None => {
                    for &row in &rows {
                        is_taken[row] = true;
                    }
                    Pairing::Found(rows)
                }
            };
        }
    }
    pairings
}

#[derive(Clone, Copy, PartialEq)]
enum Rule {
    Group,
    LmsId,
    OtherId,
    Name,
}

/// Finds the rows that may be a student's.
struct Finder<'a> {
    layout: DownloadLayout,
    people: &'a People,
    /// Anonymous marking gives everyone one name, in the teacher's language.
    have_one_name: bool,
    by_group: PeopleIndex,
    by_lms_id: PeopleIndex,
    by_id: PeopleIndex,
    by_loose_id: PeopleIndex,
    by_name: PeopleIndex,
}

impl<'a> Finder<'a> {
    fn new(layout: DownloadLayout, students: &[&Student], people: &'a People) -> Self {
        Self {
            layout,
            people,
            have_one_name: students.len() > 2 && students.windows(2).all(|two| two[0].name == two[1].name),
            by_group: PeopleIndex::of(people, |person| person.group.as_deref().map(label)),
            by_lms_id: PeopleIndex::of(people, |person| person.lms_id.as_deref().map(str::to_lowercase)),
            by_id: PeopleIndex::of(people, |person| {
                person.known_ids().map(|id| id.to_lowercase()).collect::<Vec<_>>()
            }),
            by_loose_id: PeopleIndex::of(people, |person| {
                person.known_ids().map(|id| loose(id)).collect::<Vec<_>>()
            }),
            by_name: PeopleIndex::of(people, |person| spellings(person.name.as_deref().unwrap_or_default())),
        }
    }

    fn rows(&self, rule: Rule, student: &Student) -> Vec<usize> {
        match rule {
            Rule::Group if self.layout == DownloadLayout::Moodle && self.shares_id(student) => {
                self.by_group.find(student.name.as_deref().map(label))
            }
            Rule::LmsId if self.shares_id(student) => self.with_lms_id(student),
            Rule::Group | Rule::LmsId => Vec::new(),
            Rule::OtherId => self.with_other_id(student),
            Rule::Name => self.open_to(student, self.by_name.find([label(name_of(student))])),
        }
    }

    /// A download and an export of one LMS share an id.
    fn shares_id(&self, student: &Student) -> bool {
        self.people.lms == Some(self.layout)
            && self.layout != DownloadLayout::Brightspace
            && student.lms_name.is_some()
    }

    /// Where both sides have the shared id, nothing else counts.
    fn open_to(&self, student: &Student, mut rows: Vec<usize>) -> Vec<usize> {
        rows.retain(|&row| !self.shares_id(student) || self.people.all[row].lms_id.is_none());
        rows
    }

    fn with_lms_id(&self, student: &Student) -> Vec<usize> {
        let mut rows = self.by_lms_id.find([student.id.to_lowercase()]);
        let is_anonymous = self.have_one_name || student.name.as_deref() == Some("Participant");
        if self.layout == DownloadLayout::Moodle && !is_anonymous {
            // The number may be a group's.
            rows.retain(|&row| {
                self.people.all[row].name.is_none() || names_agree(student, &self.people.all[row])
            });
        }
        let is_other_name = |row: &usize| !is_own_name(name_of(student), &self.people.all[*row]);
        if self.layout == DownloadLayout::Canvas
            && student.group.is_none()
            && rows.first().is_some_and(is_other_name)
        {
            // Nothing confirms that the right one of the entry's numbers was taken for the user's.
            let numbers = student.lms_name.iter().flat_map(|entry| entry.split('_'));
            rows = self.by_lms_id.find(numbers.chain([student.id.as_str()]).map(str::to_lowercase));
        }
        rows
    }

    fn with_other_id(&self, student: &Student) -> Vec<usize> {
        let agrees = |row: &usize| names_agree(student, &self.people.all[*row]);
        // These two number students in their own way, so an equal number elsewhere is chance.
        let has_private_id = matches!(self.layout, DownloadLayout::Moodle | DownloadLayout::Brightspace)
            && student.lms_name.is_some();
        let own = (!has_private_id).then_some(&student.id);
        let ids: Vec<&str> = own.into_iter().chain(&student.other_ids).map(String::as_str).collect();
        let mut rows = self.by_id.find(ids.iter().map(|id| id.to_lowercase()));
        if rows.is_empty() {
            rows = self.by_loose_id.find(ids.iter().filter(|id| !id.contains('@')).map(|id| loose(id)));
        }
        if rows.is_empty() {
            // An address's first part, a number of the LMS's own, or a login before the name.
            let hints =
                ids.iter().copied().chain([student.id.as_str()]).chain(name_of(student).split(' ').next());
            rows = self.by_loose_id.find(hints.map(loose));
            rows.retain(agrees);
        }
        let rows = self.open_to(student, rows);
        let named: Vec<usize> = rows.iter().copied().filter(agrees).collect();
        if named.len() == 1 { named } else { rows }
    }
}

/// By student, the Moodle participants whom a worksheet shows to be that student, or that group's members.
pub type Participants = BTreeMap<String, Vec<String>>;

/// Empty unless `people` is a Moodle worksheet.
pub fn participants(students: &[&Student], pairings: &[Pairing], people: &People) -> Participants {
    let mut participants = Participants::new();
    for (student, pairing) in students.iter().zip(pairings).filter(|_| people.worksheet.is_some()) {
        if let Pairing::Found(rows) = pairing {
            let ids = rows.iter().filter_map(|&row| people.all[row].lms_id.clone());
            participants.insert(student.id.clone(), ids.collect());
        }
    }
    participants
}

/// A folder may be named for its student.
pub fn name_of(student: &Student) -> &str {
    student.name.as_deref().unwrap_or(&student.id)
}

/// Without the zeros that a spreadsheet drops, or an address's domain.
fn loose(id: &str) -> String {
    let id = id.split('@').next().unwrap_or(id).to_lowercase();
    if id.bytes().all(|byte| byte.is_ascii_digit()) { id.trim_start_matches('0').to_owned() } else { id }
}

fn parts(name: &str) -> Vec<String> {
    name.split([' ', ',', '-', '_', '.']).map(label).filter(|part| !part.is_empty()).collect()
}

/// The name run together from each of its parts, since either the given or the family name may come first.
pub fn spellings(name: &str) -> Vec<String> {
    let parts = parts(name);
    (0..parts.len()).map(|first| [&parts[first..], &parts[..first]].concat().concat()).collect()
}

/// The download may put a group or a login before the name.
pub fn names_agree(student: &Student, person: &Person) -> bool {
    let own = name_of(student);
    let tails = own.match_indices([' ', '-']).map(|(start, _)| &own[start..]).chain([own]);
    let known = spellings(person.name.as_deref().unwrap_or_default());
    tails.map(label).any(|tail| known.contains(&tail))
}

/// Whether a name is one of this person's ids, or holds nothing but parts of their name. A group that is
/// named after its members has more.
pub fn is_own_name(name: &str, person: &Person) -> bool {
    let name = label(name);
    let mut parts = parts(person.name.as_deref().unwrap_or_default());
    parts.sort_by_key(|part| std::cmp::Reverse(part.len()));
    let rest = parts.iter().fold(name.clone(), |rest, part| rest.replacen(part, "", 1));
    rest.is_empty()
        || spellings(person.name.as_deref().unwrap_or_default()).contains(&name)
        || person.known_ids().any(|id| label(&loose(id)) == loose(&name) || label(id) == name)
}

/// Whether a row that nobody matched might still be this student's, who matched none.
pub fn resembles(student: &Student, person: &Person) -> bool {
    let own: Vec<String> = [name_of(student), &student.id]
        .into_iter()
        .chain(student.other_ids.iter().map(String::as_str))
        .map(loose)
        .map(|text| label(&text))
        .collect();
    let theirs = parts(person.name.as_deref().unwrap_or_default())
        .into_iter()
        .chain(person.known_ids().map(|id| label(&loose(id))));
    let is_word = |part: &String| part.chars().filter(|c| c.is_alphabetic()).count() > 1;
    theirs.filter(is_word).any(|part| own.iter().any(|text| text.contains(&part)))
}

impl Pairing {
    /// Completes a sentence that starts with the student. `None` if they were found.
    pub fn complaint(&self, people: &People) -> Option<String> {
        let line = |row: &usize| people.all[*row].line.to_string();
        match self {
            Self::Found(_) => None,
            Self::Several(rows) => Some(format!(
                "matches several rows (lines {})",
                crate::text::list(rows.iter().map(line), "and")
            )),
            Self::Shared(row) => Some(format!("matches line {}, as another student does", line(row))),
            Self::None => Some("matches no row".to_owned()),
        }
    }

    /// The rows that are or may be the student's.
    pub fn rows(&self) -> &[usize] {
        match self {
            Self::Found(rows) | Self::Several(rows) => rows,
            Self::Shared(row) => std::slice::from_ref(row),
            Self::None => &[],
        }
    }
}

/// For messages: `48213 (Given Family)`.
pub fn describe(student: &Student) -> String {
    student.name.as_ref().map_or(student.id.clone(), |name| format!("{} ({name})", student.id))
}
