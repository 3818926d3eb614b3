//! Brightspace: `<user id>-<assignment id> - <name> - <date>`, then `/` or ` - `, then the file.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::{give, give_attempts, is_number, own_path, split_top};
use crate::intake::container::Item;
use crate::intake::sorted_files::SortedFiles;
use crate::intake::{Refusal, clock};
use crate::model::Timing;

/// Some sites leave out the space before it.
const DASH: &str = "- ";

#[derive(Debug, PartialEq)]
struct BrightspaceName<'a> {
    /// The user's and the assignment's.
    ids: &'a str,
    id: &'a str,
    /// The name, perhaps with a user name or a student number.
    who: &'a str,
    date: &'a str,
    file: &'a str,
}

fn parse(entry: &str) -> Option<BrightspaceName<'_>> {
    let (ids, rest) = entry.split_once(DASH)?;
    let ids = ids.trim_end();
    let (id, _) =
        ids.split_once('-').filter(|(user, assignment)| is_number(user) && is_number(assignment))?;
    // Both the name and the file may hold the dash, so each is tried as the one before the date.
    let readings = rest.match_indices(DASH).map(|(at, _)| {
        let after = &rest[at + DASH.len()..];
        let (date, file) = after.split_once(DASH).unwrap_or((after, ""));
        BrightspaceName { ids, id, who: rest[..at].trim(), date: date.trim(), file }
    });
    let has_year = |date: &str| {
        date.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() == 4 && number.starts_with("20"))
    };
    readings.filter(|name| has_year(name.date)).min_by_key(|name| clock::parse(name.date).is_none())
}

/// The name, and the user name or student number that some sites put before or after it.
fn name_and_login(who: &str) -> (&str, Option<&str>) {
    let has_digit = |word: &str| word.contains(|c: char| c.is_ascii_digit());
    // The number of `Group 12` is nobody's.
    let is_login = |word: &str| has_digit(word) && (word.len() >= 5 || !is_number(word));
    let (name, login) = match (who.split_once(' '), who.rsplit_once(' ')) {
        (Some((first, name)), _) if has_digit(first) => (name, Some(first)),
        (_, Some((name, last))) if is_login(last) => (name, Some(last.trim_matches(['(', ')']))),
        _ => (who, None),
    };
    (name.trim_matches([' ', '-']), login)
}

pub fn fits(entry: &str) -> bool {
    parse(entry).is_some()
}

pub fn sort(items: Vec<Item>, sorted: &mut SortedFiles) {
    // A date that cannot be read is kept as it is written.
    type Attempts = BTreeMap<Result<DateTime, String>, Vec<Item>>;
    let mut handed_in: BTreeMap<String, Attempts> = BTreeMap::new();
    for item in items {
        let path = item.path.clone();
        let (top, below) = split_top(&path);
        let Some(entry) = parse(top) else {
            sorted.leave(item);
            continue;
        };
        let student = &mut sorted.of(entry.id).student;
        let (name, login) = name_and_login(entry.who);
        student.name = Some(name.to_owned());
        student.other_ids = login.into_iter().map(str::to_owned).collect();
        student.lms_name = Some(entry.ids.to_owned());
        let when = clock::parse(entry.date).ok_or_else(|| entry.date.to_owned());
        let attempt = handed_in.entry(entry.id.to_owned()).or_default().entry(when).or_default();
        give(attempt, item, own_path(entry.file, below));
    }
    for (id, attempts) in handed_in {
        let submission = sorted.of(&id);
        if let Some(Err(date)) = attempts.keys().next_back().filter(|_| attempts.len() > 1) {
            submission.refusal = Some(Refusal(format!(
                "cannot read the date \"{date}\", so it is not known which attempt is the latest; \
                 remove the others"
            )));
        }
        give_attempts(submission, attempts, |when| when.clone().map_or(Timing::Unknown, Timing::Local));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_site_s_spelling_gives_the_same_student() {
        for (who, login) in [
            ("Test One -", None),
            ("Test One-", None),
            ("Test One 100000001-", Some("100000001")),
            ("Test One (t1one) -", Some("t1one")),
            ("t1one Test One -", Some("t1one")),
            ("N0202612 - Test One-", Some("N0202612")),
            ("2026 - Test One -", Some("2026")),
        ] {
            for (rest, file) in [("", ""), (" - lab - 2026 - a.py", "lab - 2026 - a.py"), ("- a.py", "a.py")]
            {
                let entry = format!("20417-553120 - {who} Mar 2, 2026 941 PM{rest}");
                let name = parse(&entry).unwrap();
                assert_eq!((name.id, name.date, name.file), ("20417", "Mar 2, 2026 941 PM", file), "{entry}");
                assert_eq!(name_and_login(name.who), ("Test One", login), "{entry}");
            }
        }
        assert_eq!(name_and_login("Group 12"), ("Group 12", None));
    }
}
