//! Canvas: `<name>[_LATE]_<user id>_<file id>_<file>`, all in one folder.
//!
//! A group's name may end in a number, and a file's name may start with one. So `red_1_48213_9907741_a.py` is
//! either user 48213 of the group `red_1`, or user 1 with the file `9907741_a.py`. The files of one
//! assignment have ids of much the same size, so the rest of the download tells which: here, if they are near
//! 9907741.

use std::collections::{HashMap, HashSet};

use super::{give, is_number, own_path, split_top};
use crate::intake::Files;
use crate::intake::container::Item;
use crate::intake::kind::split_ending;
use crate::intake::pile::Pile;
use crate::model::Timing;
use crate::model::path;
use crate::text;

#[derive(Debug, PartialEq)]
struct CanvasName<'a> {
    /// `None` when grading is anonymous.
    name: Option<String>,
    id: &'a str,
    late: bool,
    /// `None` for typed text or a link.
    file_id: Option<&'a str>,
    /// Up to and with the file's id.
    prefix: &'a str,
    file: &'a str,
}

/// The ways to read an entry: none, one, or two if three numbers follow one another.
fn readings(entry: &str) -> Vec<CanvasName<'_>> {
    let parts: Vec<&str> = entry.split('_').collect();
    let is_late = |part: &str| part.eq_ignore_ascii_case("late");
    let is_id = |part: &str| is_number(part) && !part.starts_with('0');
    let ends_id = |at: usize| match parts[at + 1..] {
        ["text.html" | "link.html"] => true,
        [file_id, _, ..] => is_id(file_id),
        _ => false,
    };
    let read = |at: usize, is_anonymous: bool| {
        let late = if is_anonymous { at == 2 } else { at > 1 && is_late(parts[at - 1]) };
        let file_id = Some(parts[at + 1]).filter(|part| is_id(part));
        let length: usize =
            parts[..=at + usize::from(file_id.is_some())].iter().map(|part| part.len() + 1).sum();
        CanvasName {
            name: (!is_anonymous).then(|| parts[..at - usize::from(late)].join("_")),
            id: parts[at],
            late,
            file_id,
            prefix: if file_id.is_some() { &entry[..length - 1] } else { entry },
            file: &entry[length..],
        }
    };
    let anonymous = match parts[..] {
        ["anon", id, ..] if !is_late(id) || !parts.get(3).is_some_and(|part| is_id(part)) => Some(1),
        [late, "anon", _, ..] if is_late(late) => Some(2),
        _ => None,
    };
    if let Some(at) = anonymous.filter(|&at| ends_id(at)) {
        return vec![read(at, true)];
    }
    let is_user = |at: usize| is_id(parts[at]) && ends_id(at);
    let Some(at) = (1..parts.len()).find(|&at| is_user(at)) else { return Vec::new() };
    let first = read(at, false);
    // Canvas takes the underscores from around a number inside a name, so only one can end it.
    if !first.late && is_user(at + 1) { vec![first, read(at + 1, false)] } else { vec![first] }
}

fn number(id: &str) -> f64 {
    id.parse().unwrap_or(f64::MAX)
}

/// What the whole download shows of its ids.
struct Ids {
    /// The median of the files' ids that are certain.
    usual_file: Option<f64>,
    /// The numbers that come first after several names, and so are no user's id.
    shared: HashSet<String>,
}

impl Ids {
    fn of(items: &[Item]) -> Self {
        let (mut certain, mut names, mut shared) = (Vec::new(), HashMap::new(), HashSet::new());
        for item in items {
            let readings = readings(split_top(&item.path).0);
            let Some(first) = readings.first() else { continue };
            certain.extend(first.file_id.filter(|_| readings.len() == 1).map(number));
            if *names.entry(first.id).or_insert_with(|| first.name.clone()) != first.name {
                shared.insert(first.id.to_owned());
            }
        }
        certain.sort_by(f64::total_cmp);
        Self { usual_file: certain.get(certain.len() / 2).copied(), shared }
    }

    fn parse<'a>(&self, entry: &'a str) -> Option<CanvasName<'a>> {
        let mut readings = readings(entry).into_iter();
        let first = readings.next()?;
        Some(readings.next().filter(|second| self.prefers(second, &first)).unwrap_or(first))
    }

    /// Whether the first number belongs to the name.
    fn prefers(&self, second: &CanvasName, first: &CanvasName) -> bool {
        let Some(usual) = self.usual_file else {
            let is_small = first.id.len() <= 3 || self.shared.contains(first.id);
            return second.file_id.is_none_or(|file_id| is_small && number(file_id) > number(second.id));
        };
        // As a ratio. Typed text has no file id, and is preferred unless the other is within a factor of two.
        let distance =
            |name: &CanvasName| name.file_id.map_or(2.0, |id| (number(id) / usual).max(usual / number(id)));
        distance(second) < distance(first)
    }
}

/// Stricter than what `--layout canvas` takes, so that `lab_1_2_maze.py` stays a plain file.
pub fn fits(entry: &str) -> bool {
    readings(entry)
        .iter()
        .any(|name| name.file_id.is_none_or(|file_id| file_id.len() > 2 || name.id.len() > 2))
}

pub fn sort(mut items: Vec<Item>, pile: &mut Pile) {
    let ids = Ids::of(&items);
    // Of two uploads of one name, the later has the higher id.
    items.sort_by_cached_key(|item| {
        ids.parse(split_top(&item.path).0).and_then(|entry| entry.file_id?.parse::<u128>().ok())
    });
    for item in items {
        let path = item.path.clone();
        let (top, below) = split_top(&path);
        let Some(entry) = ids.parse(top) else {
            pile.leave(item);
            continue;
        };
        let submission = pile.of(entry.id);
        submission.student.name = entry.name.filter(|name| !name.is_empty());
        submission.student.lms_name = Some(entry.prefix.to_owned());
        submission.timing = Timing::Flagged(entry.late);
        give(&mut submission.items, item, own_path(entry.file, below));
    }
}

/// `Hanoi.java`, given the `Hanoi-1.java` that Canvas makes of a name that the student has used before.
fn without_suffix(name: &str) -> Option<String> {
    const UUID: [usize; 5] = [8, 4, 4, 4, 12];
    let (stem, ending) = split_ending(name);
    let parts: Vec<&str> = stem.split('-').collect();
    let is_uuid = |last: &[&str; 5]| {
        last.map(str::len) == UUID && last.concat().bytes().all(|byte| byte.is_ascii_hexdigit())
    };
    let mut kept = parts.len() - if parts.last_chunk().is_some_and(is_uuid) { UUID.len() } else { 0 };
    // A file that was downloaded and handed in again gets a second one.
    while kept > 1
        && is_number(parts[kept - 1])
        && parts[kept - 1].len() <= 2
        && !parts[kept - 1].starts_with('0')
    {
        kept -= 1;
    }
    (kept > 0 && kept < parts.len() && !parts[0].is_empty())
        .then(|| format!("{}{ending}", parts[..kept].join("-")))
}

/// Strips that suffix from the `uploaded` files, unless two would then collide or the code uses the longer
/// name.
pub fn undo_renaming(uploaded: &[Item], found: &mut Files) {
    let own_names: Vec<String> =
        found.files.iter().map(|file| without_suffix(&file.path).unwrap_or(file.path.clone())).collect();
    for (index, own) in own_names.iter().enumerate() {
        let given = &found.files[index].path;
        if own == given || !path::folder(given).is_empty() || uploaded.iter().all(|item| item.path != *given)
        {
            continue;
        }
        let stem = split_ending(path::file_name(given)).0;
        let quoted = [format!("\"{given}\""), format!("'{given}'"), format!("./{stem}")];
        let is_used = || {
            found
                .files
                .iter()
                .map(|file| text::decode(&file.bytes))
                .any(|code| quoted.iter().any(|name| code.contains(name)))
        };
        if own_names.iter().filter(|other| other.eq_ignore_ascii_case(own)).count() == 1 && !is_used() {
            found
                .notes
                .push(format!("{given} was read as {own}, since Canvas numbers a name that was used before"));
            found.files[index].path.clone_from(own);
        }
    }
    found.files.sort_by(|a, b| a.path.cmp(&b.path));
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::intake::container::Storage;

    /// In a download whose other files have ids near 777.
    fn parse(entry: &str) -> Option<CanvasName<'_>> {
        Ids { usual_file: Some(777.0), shared: HashSet::new() }.parse(entry)
    }

    #[test]
    fn a_number_may_end_a_group_s_name_or_start_a_file_s() {
        let users = |entries: &[&str]| {
            let item = |entry: &&str| Item { path: (*entry).to_owned(), size: 0, storage: Storage::Nothing };
            let ids = Ids::of(&entries.iter().map(item).collect::<Vec<_>>());
            entries.iter().map(|entry| ids.parse(entry).unwrap().id).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(users(&["red_1_48213_9907741_a.py", "blue_1_48214_text.html"]), "48213 48214");
        assert_eq!(users(&["red_2026_48213_9907741_a.py", "blue_2026_48214_9907742_a.py"]), "48213 48214");
        assert_eq!(users(&["one_48213_9907741_100000001_a.py", "two_48214_9907742_8_a.py"]), "48213 48214");
        let mixed = [
            "red_2026_48213_9907741_a.py",
            "one_7_9907742_100000001_a.py",
            "red_1_LATE_48215_9907743_8_a.py",
        ];
        assert_eq!(users(&mixed), "48213 7 48215");
    }

    #[test]
    fn only_canvas_s_own_suffix_goes() {
        let uuid = "findPath-0f8fad5b-d9cb-469f-a165-70867728950e.m";
        for (given, own) in [
            ("Hanoi-1.java", "Hanoi.java"),
            ("a-7.tar.gz", "a.tar.gz"),
            (uuid, "findPath.m"),
            ("a-b-1-2.py", "a-b.py"),
        ] {
            assert_eq!(without_suffix(given).as_deref(), Some(own));
        }
        for name in ["maze.py", "cs-101.py", "-1.py", "lab-08.py", "1.py"] {
            assert_eq!(without_suffix(name), None, "{name}");
        }
    }

    #[test]
    fn anonymous_and_typed_entries_have_ids() {
        let read = |name| parse(name).map(|entry| (entry.id, entry.late, entry.file));
        assert_eq!(read("LATE_anon_k3Zp9_9907802_a_1_2_b.py"), Some(("k3Zp9", true, "a_1_2_b.py")));
        assert_eq!(read("anon_LATE_48213_9907802_a.py"), Some(("48213", true, "a.py")));
        assert_eq!(read("one_LATE_48214_text.html"), Some(("48214", true, "text.html")));
        assert!(!fits("lab_1_2_maze.py") && !fits("s01_2026_03_02_maze.py"));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn a_name_is_taken_apart_as_it_was_put_together(
            name in "s[a-cé0-9]{0,4}(_x|_[1-9])?", late: bool,
            id in 1..99_999u32, file in "[a-c_0-9 é-]{1,12}\\.py",
        ) {
            let entry = format!("{name}{}_{id}_777_{file}", if late { "_LATE" } else { "" });
            let read = parse(&entry).unwrap();
            prop_assert_eq!((read.name, read.id), (Some(name), &*id.to_string()));
            prop_assert_eq!((read.late, read.file), (late, &*file));
        }

        #[test]
        fn no_name_is_too_odd(entry in "((anon|LATE|1|23|text.html|é|-)?_?){0,6}") {
            for read in readings(&entry) {
                prop_assert!(entry.starts_with(read.prefix) && entry.ends_with(read.file));
            }
        }
    }
}
