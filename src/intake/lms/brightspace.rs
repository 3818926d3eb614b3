//! Brightspace: `<user id>-<assignment id> - <name> - <date>`, then `/` or ` - `, then the file.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::{give, is_number, own_path, split_top, take_latest};
use crate::intake::container::Item;
use crate::intake::pile::Pile;
use crate::intake::{Refusal, clock};
use crate::model::Timing;

const DASH: &str = " - ";

struct BrightspaceName<'a> {
    id: &'a str,
    name: String,
    date: &'a str,
    file: String,
}

fn parse(entry: &str) -> Option<BrightspaceName<'_>> {
    let parts: Vec<&str> = entry.split(DASH).collect();
    let (id, _) =
        parts[0].split_once('-').filter(|(user, assignment)| is_number(user) && is_number(assignment))?;
    let has_year = |part: &str| {
        part.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() == 4 && number.starts_with("20"))
    };
    // Both the name and the file may hold the dash.
    let at = (2..parts.len()).find(|&at| has_year(parts[at]))?;
    Some(BrightspaceName {
        id,
        name: parts[1..at].join(DASH),
        date: parts[at],
        file: parts[at + 1..].join(DASH),
    })
}

pub fn fits(entry: &str) -> bool {
    parse(entry).is_some()
}

pub fn sort(items: Vec<Item>, pile: &mut Pile) {
    // A date that cannot be read is kept as it is written.
    type Attempts = BTreeMap<Result<DateTime, String>, Vec<Item>>;
    let mut handed_in: BTreeMap<String, Attempts> = BTreeMap::new();
    for item in items {
        let path = item.path.clone();
        let (top, below) = split_top(&path);
        let Some(entry) = parse(top) else {
            pile.leave(item);
            continue;
        };
        let student = &mut pile.of(entry.id).student;
        // Some sites put a user name or a student number first.
        let login =
            entry.name.split_once(' ').filter(|(first, _)| first.contains(|c: char| c.is_ascii_digit()));
        student.other_ids = login.map(|(login, _)| login.to_owned()).into_iter().collect();
        student.name = Some(login.map_or(&*entry.name, |(_, name)| name.trim_start_matches("- ")).to_owned());
        student.lms_name = top.split(DASH).next().map(str::to_owned);
        let when = clock::parse(entry.date).ok_or_else(|| entry.date.to_owned());
        let attempt = handed_in.entry(entry.id.to_owned()).or_default().entry(when).or_default();
        give(attempt, item, own_path(&entry.file, below));
    }
    for (id, attempts) in handed_in {
        let has_several = attempts.len() > 1;
        match take_latest(pile, &id, attempts) {
            Some(Ok(time)) => pile.of(&id).timing = Timing::Local(time),
            Some(Err(date)) if has_several => {
                let why = format!(
                    "cannot read the date \"{date}\", so it is not known which attempt is the latest; remove the others"
                );
                pile.of(&id).refusal = Some(Refusal(why));
            }
            _ => {}
        }
    }
}
