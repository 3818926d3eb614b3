//! The class list: who is missing, and what else each student is called.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail};

use super::groups::work_of_groups;
use super::{Download, Layout, Pairing, People, Person, Submission, describe, pair, participants};
use crate::model::{Student, Timing};

/// Returns warnings.
pub fn add(download: &mut Download, path: &Path) -> Result<Vec<String>> {
    let (shown, layout) = (path.display(), download.layout);
    let people = read(path)?;
    let students: Vec<&Student> = download.submissions.iter().map(|submission| &submission.student).collect();
    let pairings = pair(layout, &students, &people);
    let groups = work_of_groups(layout, &students, &pairings, &people);
    let claimed: HashSet<usize> = pairings.iter().flat_map(Pairing::rows).copied().collect();
    refuse_other_lists(path, &people, &claimed, claimed.is_empty() && groups.is_empty(), students[0])?;
    download.participants = participants(&students, &pairings, &people);
    let id_column = id_column(&students, &pairings, &people);

    let mut warnings = Vec::new();
    let handed_in = std::mem::take(&mut download.submissions);
    let shared: HashSet<usize> = groups.values().copied().collect();
    for (index, (submission, pairing)) in handed_in.iter().zip(&pairings).enumerate() {
        let mut submission = submission.clone();
        match pairing.complaint(&people) {
            None => pairing
                .rows()
                .iter()
                .for_each(|&row| fill_in(&mut submission, &people.all[row], &people, layout)),
            // The members take the place of a group that is listed under no student's id.
            Some(_) if shared.contains(&index) => continue,
            Some(complaint) => {
                let who = describe(&submission.student);
                warnings.push(format!("{who} {complaint} in {shown}, and is graded all the same"));
            }
        }
        download.submissions.push(submission);
    }

    let mut taken: HashSet<String> = download.ids().into_iter().map(str::to_owned).collect();
    let has_plain_id = |person: &Person| person.known_ids().any(|id| !id.contains(' '));
    let has_plain_ids =
        people.all.iter().filter(|person| has_plain_id(person)).count() * 2 > people.all.len();
    for (_, person) in people.all.iter().enumerate().filter(|(row, _)| !claimed.contains(row)) {
        if has_plain_ids
            && !has_plain_id(person)
            && (person.name.is_none() || is_first_cell_alone(person, &people))
        {
            let (line, text) = (person.line, person.describe());
            warnings
                .push(format!("{shown}, line {line}: \"{text}\" has no id, and was not taken for a student"));
            continue;
        }
        let mut choices = person.ids.get(id_column).into_iter().chain(&person.ids).chain(&person.name);
        let id = choices.find(|id| !id.is_empty() && !taken.contains(*id)).cloned();
        let id = id.unwrap_or_else(|| format!("{} on line {}", person.describe(), person.line));
        let mut submission = Submission::empty(&id);
        if let Some(&index) = person.group.as_deref().and_then(|group| groups.get(group)) {
            let work = &handed_in[index];
            // The id is the LMS's own only if it is from the column that the group's work was found by.
            let is_lms_id = pairings[index] != Pairing::None && person.ids.get(id_column) == Some(&id);
            let lms_name = work.student.lms_name.clone().filter(|_| is_lms_id);
            submission = Submission { student: Student { lms_name, ..submission.student }, ..work.clone() };
        }
        fill_in(&mut submission, person, &people, layout);
        download.submissions.push(submission);
        taken.insert(id);
    }
    download.submissions.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    Ok(warnings)
}

fn read(path: &Path) -> Result<People> {
    let mut people = People::read(path)?;
    // A student of two sections is listed twice.
    let mut seen = HashSet::new();
    people.all.retain(|person| person.known_ids().next().is_none() || seen.insert(person.ids.clone()));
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

fn fill_in(submission: &mut Submission, person: &Person, people: &People, layout: Layout) {
    let row = &people.table.rows[person.row];
    // Moodle's download has no times, but its grading worksheet does.
    if let Some(worksheet) = people.worksheet.as_ref().filter(|_| layout == Layout::Moodle) {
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
    if person.name.is_some() && (student.name.is_none() || layout == Layout::Canvas) {
        student.name.clone_from(&person.name);
    }
}
