//! The class list: who is missing, and what else each student is called.
//!
//! Each submission is paired with its row, and takes the row's name and other ids. A row that is left over
//! becomes a student who handed in nothing, unless the download has work under the name of their group, which
//! they then share.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use anyhow::{Result, bail};

use super::groups::GroupWork;
use super::lms::canvas::KnownStudents;
use super::pairing::spellings;
use super::{
    Download, DownloadLayout, Pairing, People, Person, Refusal, Submission, describe, pair, participants,
};
use crate::model::{Student, Timing};
use crate::sheet::label;
use crate::text::list;

/// Returns warnings.
pub fn add(download: &mut Download, path: &Path) -> Result<Vec<String>> {
    let layout = download.layout;
    let people = read(path)?;
    let students: Vec<&Student> = download.submissions.iter().map(|submission| &submission.student).collect();
    let pairings = pair(layout, &students, &people);
    let mut groups = GroupWork::find(layout, &students, &pairings, &people);
    let claimed: HashSet<usize> = pairings.iter().flat_map(Pairing::rows).copied().collect();
    refuse_other_lists(path, &people, &claimed, claimed.is_empty() && groups.is_empty(), students[0])?;
    download.participants = participants(&students, &pairings, &people);

    let mut warnings = std::mem::take(&mut groups.warnings);
    let unclaimed = (0..people.all.len()).filter(|row| !claimed.contains(row));
    let roster = PairedRoster {
        file: path.display().to_string(),
        layout,
        people: &people,
        id_column: id_column(&students, &pairings, &people),
        without_work: unclaimed.map(|row| &people.all[row]).collect(),
        handed_in: std::mem::take(&mut download.submissions),
        pairings,
        groups,
    };
    roster.add_those_with_work(download, &mut warnings);
    roster.add_those_without_work(download, &mut warnings);
    download.submissions.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    Ok(warnings)
}

struct PairedRoster<'a> {
    /// For messages.
    file: String,
    layout: DownloadLayout,
    people: &'a People,
    id_column: usize,
    /// Those with no work under their own id.
    without_work: Vec<&'a Person>,
    /// The download's submissions, and the rows that each is paired with.
    handed_in: Vec<Submission>,
    pairings: Vec<Pairing>,
    groups: GroupWork<'a>,
}

impl PairedRoster<'_> {
    fn add_those_with_work(&self, download: &mut Download, warnings: &mut Vec<String>) {
        let mut shared_out = HashSet::new();
        for person in &self.without_work {
            if let [(_, work)] = self.groups.open_to(person)[..] {
                shared_out.insert(work);
            }
        }
        for (index, (submission, pairing)) in self.handed_in.iter().zip(&self.pairings).enumerate() {
            let mut submission = submission.clone();
            submission.student.group = self.groups.group_of(index).map(str::to_owned);
            match pairing.complaint(self.people) {
                None => {
                    for person in pairing.rows().iter().map(|&row| &self.people.all[row]) {
                        fill_in(&mut submission, person, self.people, self.layout);
                        warnings.extend(self.other_work_warning(&submission.student, person, index));
                    }
                }
                // The members take the place of a group that is listed under no student's id.
                Some(_) if shared_out.contains(&index) => continue,
                Some(complaint) => {
                    let who = describe(&submission.student);
                    warnings.push(format!("{who} {complaint} in {}, and is graded all the same", self.file));
                }
            }
            download.submissions.push(submission);
        }
    }

    fn other_work_warning(&self, student: &Student, person: &Person, own_work: usize) -> Option<String> {
        let mut others = self.groups.open_to(person);
        others.retain(|(_, work)| *work != own_work);
        if others.is_empty() {
            return None;
        }
        let (who, others) = (describe(student), self.listed(&others));
        Some(format!("{who} is graded on the work under their own id, and not on that of {others}"))
    }

    fn add_those_without_work(&self, download: &mut Download, warnings: &mut Vec<String>) {
        let Self { file, people, .. } = self;
        let mut taken: HashSet<String> = download.ids().into_iter().map(str::to_owned).collect();
        let most_have_ids =
            people.all.iter().filter(|person| has_plain_id(person)).count() * 2 > people.all.len();
        let mut members: BTreeMap<(&str, usize), Vec<String>> = BTreeMap::new();
        for &person in &self.without_work {
            let lacks_id = most_have_ids && !has_plain_id(person);
            if lacks_id && (person.name.is_none() || is_first_cell_alone(person, people)) {
                let (line, text) = (person.line, person.describe());
                warnings.push(format!(
                    "{file}, line {line}: \"{text}\" has no id, and was not taken for a student"
                ));
                continue;
            }
            let id = self.free_id(person, &taken);
            let mut submission = Submission::empty(&id);
            match self.groups.open_to(person)[..] {
                [] => {}
                [work] => {
                    submission = self.copy_of(work, person, submission.student);
                    members.entry(work).or_default().push(id.clone());
                }
                ref works => {
                    let cause = format!("the roster gives this student the work of {}", self.listed(works));
                    warnings.push(format!(
                        "{id} gets no mark, since {cause}. Correct {file}, or enter an override"
                    ));
                    submission.refusal = Some(Refusal(cause));
                }
            }
            fill_in(&mut submission, person, people, self.layout);
            download.submissions.push(submission);
            taken.insert(id);
        }
        for (work, ids) in members {
            download.shared.push(format!(
                "The work of {} goes to {}.",
                self.listed(&[work]),
                list(ids, "and")
            ));
        }
    }

    /// An id of the download's kind if they have one, or else any other, or else their name.
    fn free_id(&self, person: &Person, taken: &HashSet<String>) -> String {
        let mut choices = person.ids.get(self.id_column).into_iter().chain(&person.ids).chain(&person.name);
        let id = choices.find(|id| !id.is_empty() && !taken.contains(*id)).cloned();
        id.unwrap_or_else(|| format!("{} on line {}", person.describe(), person.line))
    }

    /// A group's work as the submission of one member.
    fn copy_of(&self, (group, index): (&str, usize), person: &Person, member: Student) -> Submission {
        let work = &self.handed_in[index];
        // The id is the LMS's own only if it is from the column that the group's work was found by.
        let is_lms_id =
            self.pairings[index] != Pairing::None && person.ids.get(self.id_column) == Some(&member.id);
        let lms_name = work.student.lms_name.clone().filter(|_| is_lms_id);
        Submission { student: Student { lms_name, group: Some(group.to_owned()), ..member }, ..work.clone() }
    }

    /// `Red and Blue (under 48213)`.
    fn listed(&self, works: &[(&str, usize)]) -> String {
        let name = |&(group, work): &(&str, usize)| match &self.handed_in[work].student.id {
            id if id == group => id.clone(),
            id => format!("{group} (under {id})"),
        };
        list(works.iter().map(name), "and")
    }
}

fn has_plain_id(person: &Person) -> bool {
    person.known_ids().any(|id| !id.contains(' '))
}

/// What tells whose a Canvas entry is, where its name can be read in two ways.
pub fn class(path: &Path) -> Result<KnownStudents> {
    let mut class = KnownStudents::default();
    for person in read(path)?.all {
        class.names.extend(spellings(person.name.as_deref().unwrap_or_default()));
        class.names.extend(person.groups().map(label));
        class.ids.extend(person.lms_id);
    }
    Ok(class)
}

fn read(path: &Path) -> Result<People> {
    let mut people = People::read(path)?;
    // A student of two sections or two groups is listed twice.
    let mut places = HashMap::new();
    for person in std::mem::take(&mut people.all) {
        let place = *places.entry(person.ids.clone()).or_insert(people.all.len());
        if place < people.all.len() && person.known_ids().next().is_some() {
            people.all[place].more_groups.extend(person.group);
        } else {
            people.all.push(person);
        }
    }
    // A rule drawn under the header, or a fence around a pasted table.
    people.all.retain(|person| person.describe().contains(char::is_alphanumeric));
    if people.all.is_empty() {
        bail!("{} lists no students", path.display());
    }
    Ok(people)
}

/// Refuses a file that is no roster, or another class's.
fn refuse_other_lists(
    path: &Path,
    people: &People,
    claimed: &HashSet<usize>,
    has_nobody: bool,
    sample: &Student,
) -> Result<()> {
    let (shown, first) = (path.display(), &people.all[0]);
    let looks_like_id =
        |id: &String| !id.contains(' ') && id.contains(|c: char| c.is_ascii_digit() || c == '@');
    if people.table.header.is_empty() && !claimed.contains(&0) && !first.known_ids().any(looks_like_id) {
        bail!(
            "{shown}, line {}: found no header that says who is who; name the columns `id`, `name` or \
             `email`",
            first.line
        );
    }
    if has_nobody {
        bail!(
            "{shown} has none of the download's students: it lists such as {}, and the download such as {}; \
             give a roster with the download's ids or names",
            first.describe(),
            describe(sample)
        );
    }
    Ok(())
}

/// A footer, such as `Total: 25`.
fn is_first_cell_alone(person: &Person, people: &People) -> bool {
    people.table.rows[person.row].cells.iter().skip(1).all(|cell| cell.trim().is_empty())
}

/// Which of a person's ids is of the kind that the download goes by.
fn id_column(students: &[&Student], pairings: &[Pairing], people: &People) -> usize {
    let hits = |column: &usize| {
        let is_hit = |(student, pairing): &(&&Student, &Pairing)| {
            pairing.rows().iter().any(|&row| people.all[row].ids[*column].eq_ignore_ascii_case(&student.id))
        };
        students.iter().zip(pairings).filter(is_hit).count()
    };
    (0..people.id_columns.len()).rev().max_by_key(hits).unwrap_or(0)
}

fn fill_in(submission: &mut Submission, person: &Person, people: &People, layout: DownloadLayout) {
    let row = &people.table.rows[person.row];
    // Moodle's download has no times, but its grading worksheet does.
    if let Some(worksheet) = people.worksheet.as_ref().filter(|_| layout == DownloadLayout::Moodle) {
        if let Some(time) = worksheet.submitted(row) {
            submission.timing = Timing::Local(time);
        }
        submission.extension = submission.extension.max(worksheet.due(row));
    }
    let student = &mut submission.student;
    for id in person.known_ids() {
        if *id != student.id && !student.other_ids.contains(id) {
            student.other_ids.push(id.clone());
        }
    }
    // Canvas's own spelling is one word in lower case. The others' names are needed to find their rows again.
    if person.name.is_some() && (student.name.is_none() || layout == DownloadLayout::Canvas) {
        student.name.clone_from(&person.name);
    }
}
