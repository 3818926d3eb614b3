//! Gradescope: a folder `submission_<id>` each, and a YAML file that says whose it is.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, BufReader, Read};

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::{give, give_attempts, is_number, split_top};
use crate::intake::container::{Container, Item};
use crate::intake::sorted_files::SortedFiles;
use crate::model::Timing;

pub const METADATA: &str = "submission_metadata.yml";

#[derive(Debug, Default, PartialEq)]
struct Facts {
    submitters: Vec<Submitter>,
    time: Option<Timestamp>,
}

#[derive(Debug, Default, Clone, PartialEq)]
struct Submitter {
    name: Option<String>,
    number: Option<String>,
    email: Option<String>,
}

pub fn sort(items: Vec<Item>, container: &Container, sorted: &mut SortedFiles) -> Result<()> {
    let mut metadata = HashMap::new();
    let mut folders: BTreeMap<String, Vec<Item>> = BTreeMap::new();
    for item in items {
        let path = item.path.clone();
        let (top, below) = split_top(&path);
        if path == METADATA {
            metadata =
                container.stream(&item, read_metadata).with_context(|| format!("cannot read {METADATA}"))?;
        } else if top.strip_prefix("submission_").is_some_and(is_number) {
            give(folders.entry(top.to_owned()).or_default(), item, below.to_owned());
        } else {
            sorted.leave(item);
        }
    }
    let mut handed_in: BTreeMap<String, BTreeMap<_, _>> = BTreeMap::new();
    for (folder, items) in folders {
        let mut facts: Facts = metadata.remove(&folder).unwrap_or_default();
        if facts.submitters.is_empty() {
            facts.submitters.push(Submitter::default());
        }
        let is_group = facts.submitters.len() > 1;
        // Each member of a group is a student with the same files.
        for (place, Submitter { name, number, email }) in facts.submitters.into_iter().enumerate() {
            // Students type their own number, so two may give the same.
            let is_own = |id: &String| {
                sorted.submissions.get(id).is_none_or(|other| {
                    other.student.name == name && other.student.other_ids.first() == email.as_ref()
                })
            };
            let unnamed = || if is_group { format!("{folder}-{}", place + 1) } else { folder.clone() };
            let id = number.filter(is_own).or(email.clone()).unwrap_or_else(unnamed);
            let student = &mut sorted.of(&id).student;
            (student.name, student.lms_name) = (name, Some(folder.clone()));
            student.other_ids = email.into_iter().filter(|email| *email != id).collect();
            handed_in.entry(id).or_default().insert((facts.time, folder.clone()), items.clone());
        }
    }
    for (id, attempts) in handed_in {
        give_attempts(sorted.of(&id), attempts, |(time, _)| time.map_or(Timing::Unknown, Timing::Exact));
    }
    Ok(())
}

/// Goes by indentation and a line at a time, since the file also holds all that the autograder printed.
fn read_metadata(yaml: &mut dyn Read) -> io::Result<HashMap<String, Facts>> {
    let mut all: Vec<(String, Facts)> = Vec::new();
    let (mut section, mut section_indent) = (String::new(), None);
    for line in BufReader::new(yaml).split(b'\n') {
        let line = line?;
        let line = String::from_utf8_lossy(&line);
        let line = line.trim_start_matches('\u{feff}').trim_end();
        let content = line.trim_start();
        let indent = line.len() - content.len();
        let item = content.strip_prefix("- ");
        let pair = item.unwrap_or(content).trim_start().trim_start_matches(':');
        let Some((key, value)) = pair.split_once(':') else { continue };
        if indent == 0 {
            all.push((key.trim_matches(['"', '\'']).to_owned(), Facts::default()));
            section_indent = None;
            continue;
        }
        let Some((_, facts)) = all.last_mut() else { continue };
        if item.is_none() && indent == *section_indent.get_or_insert(indent) {
            section = key.to_owned();
        }
        if section == "submitters" && item.is_some() {
            facts.submitters.push(Submitter::default());
        }
        match (section.as_str(), key, facts.submitters.last_mut()) {
            ("created_at", "created_at" | "utc", _) => {
                facts.time = scalar(value).and_then(|time| timestamp(&time))
            }
            ("submitters", "name", Some(submitter)) => submitter.name = scalar(value),
            ("submitters", "sid", Some(submitter)) => submitter.number = scalar(value),
            ("submitters", "email", Some(submitter)) => submitter.email = scalar(value),
            _ => {}
        }
    }
    Ok(all.into_iter().collect())
}

fn scalar(value: &str) -> Option<String> {
    let value = value.trim();
    let value = if value.starts_with('&') { value.split_once(' ')?.1 } else { value };
    let inside = |quote: char| value.strip_prefix(quote)?.rsplit_once(quote).map(|(inside, _)| inside);
    let text = match (inside('\''), inside('"')) {
        (Some(text), _) => text.replace("''", "'"),
        (_, Some(text)) => {
            serde_json::from_str(&format!("\"{}\"", text.replace("\\x", "\\u00"))).unwrap_or(text.to_owned())
        }
        _ if ["~", "null"].contains(&value) => return None,
        _ => value.split(" #").next()?.trim().to_owned(),
    };
    Some(text).filter(|text| !text.trim().is_empty())
}

/// `2026-03-02 21:41:07.000000000 Z`, or with ` -08:00`. YAML takes a time without either as UTC.
fn timestamp(text: &str) -> Option<Timestamp> {
    let packed = text
        .replacen(' ', if text.contains('T') && !text.ends_with("UTC") { "" } else { "T" }, 1)
        .replace("UTC", "Z")
        .replace(' ', "");
    packed.parse().or_else(|_| format!("{packed}Z").parse()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_submission_s_own_keys_are_read() {
        let yaml = "---\nsubmission_1:\n  :submitters:\n  - :name: 'O''Given: Family'\n    :sid: '007'\n  \
                    - :name: \"Caf\\xE9\"\n    :sid:\n    :email: b@example.edu\n  \
                    :created_at: &1 2026-03-02 13:41:07.000000000 -08:00\n  :results:\n    output: |\n      \
                    :submitters:\n      - :sid: 1\n  :history:\n  - :created_at: 2020-01-01 00:00:00 Z\n    \
                    :submitters:\n    - :sid: 2\n";
        let submitters = vec![
            Submitter { name: Some("O'Given: Family".into()), number: Some("007".into()), email: None },
            Submitter { name: Some("Café".into()), number: None, email: Some("b@example.edu".into()) },
        ];
        let facts = Facts { submitters, time: "2026-03-02T21:41:07Z".parse().ok() };
        assert_eq!(
            read_metadata(&mut yaml.as_bytes()).unwrap(),
            HashMap::from([("submission_1".to_owned(), facts)])
        );
    }
}
