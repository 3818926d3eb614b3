//! The class list: who is missing, and what else each student is called.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail};

use super::{Download, Layout, Pairing, People, Person, Submission, clock, describe, pair};
use crate::model::{Student, Timing};

pub fn add(download: &mut Download, path: &Path) -> Result<Vec<String>> {
    let shown = path.display();
    let mut people = People::read(path)?;
    // A student of two sections is listed twice.
    let mut seen = HashSet::new();
    people.all.retain(|person| person.known_ids().next().is_none() || seen.insert(person.ids.clone()));
    // A rule drawn under the header, or a fence around a pasted table.
    people.all.retain(|person| person.describe().contains(char::is_alphanumeric));
    let Some(first) = people.all.first() else { bail!("{shown} lists no students") };

    let students: Vec<&Student> = download.submissions.iter().map(|submission| &submission.student).collect();
    let pairings = pair(download.layout, &students, &people);
    let claimed: HashSet<usize> = pairings.iter().flat_map(Pairing::rows).copied().collect();
    let looks_like_id =
        |id: &String| !id.contains(' ') && id.contains(|c: char| c.is_ascii_digit() || c == '@');
    if people.table.header.is_empty() && !claimed.contains(&0) && !first.known_ids().any(looks_like_id) {
        bail!(
            "{shown}, line {}: found no header that says who is who; name the columns `id`, `name` or `email`",
            first.line
        );
    }
    if claimed.is_empty() {
        bail!(
            "{shown} has none of the download's students: it lists such as {}, and the download such as {}; \
             give a roster with the download's ids or names",
            first.describe(),
            describe(students[0])
        );
    }

    let id_column = id_column(&students, &pairings, &people);
    let mut warnings = Vec::new();
    for (submission, pairing) in download.submissions.iter_mut().zip(&pairings) {
        match pairing {
            Pairing::Found(rows) => {
                rows.iter().for_each(|&row| fill_in(submission, &people.all[row], &people, download.layout))
            }
            _ => warnings.extend(pairing.complaint(&people).map(|complaint| {
                format!(
                    "{} {complaint} in {shown}, and is graded all the same",
                    describe(&submission.student)
                )
            })),
        }
    }

    let mut taken: HashSet<String> =
        download.submissions.iter().map(|submission| submission.student.id.clone()).collect();
    let has_plain_ids =
        people.all.iter().filter(|person| person.known_ids().any(|id| !id.contains(' '))).count() * 2
            > people.all.len();
    for (_, person) in people.all.iter().enumerate().filter(|(row, _)| !claimed.contains(row)) {
        if has_plain_ids
            && person.known_ids().all(|id| id.contains(' '))
            && (person.name.is_none() || is_first_cell_alone(person, &people))
        {
            warnings.push(format!(
                "{shown}, line {}: \"{}\" has no id, and was not taken for a student",
                person.line,
                person.describe()
            ));
            continue;
        }
        let mut choices = person.ids.get(id_column).into_iter().chain(&person.ids).chain(&person.name);
        let id = choices.find(|id| !id.is_empty() && !taken.contains(*id)).cloned();
        let id = id.unwrap_or_else(|| format!("{} on line {}", person.describe(), person.line));
        let mut submission = Submission::empty(&id);
        fill_in(&mut submission, person, &people, download.layout);
        download.submissions.push(submission);
        taken.insert(id);
    }
    download.submissions.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    Ok(warnings)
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
    if layout == Layout::Moodle
        && let Some((_, modified, _)) = People::moodle_columns(&people.table.labels())
        && let Some(time) = clock::parse(row.get(modified))
    {
        submission.timing = Timing::Local(time);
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
