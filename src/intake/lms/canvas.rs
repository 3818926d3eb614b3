//! Canvas: `<name>[_LATE]_<user id>_<file id>_<file>`, all in one folder.
//!
//! A group's name may end in a number, and a file's name may start with one. So `red_1_48213_9907741_a.py` is
//! either user 48213 of the group `red_1`, or user 1 with the file `9907741_a.py`. The roster tells which, or
//! else the other entries do. Failing both, the first number is the user's unless it is too small to be.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{give, is_number, own_path, split_top};
use crate::intake::Files;
use crate::intake::container::Item;
use crate::intake::kind::split_ending;
use crate::intake::sorted_files::SortedFiles;
use crate::model::{Student, Timing, path};
use crate::sheet::label;
use crate::text;

/// A number of so few digits is more often a group's than a user's id.
const GROUP_DIGITS: usize = 2;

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

/// The name that a student's work came in under, which is the group's in group work.
pub fn listed_name(student: &Student) -> Option<&str> {
    let (name, _) = student.lms_name.as_ref()?.rsplit_once('_')?;
    let (name, _) = name.rsplit_once('_')?;
    Some(name.strip_suffix("_LATE").or(name.strip_suffix("_late")).unwrap_or(name))
}

/// What a roster says of the class. It is empty if there is none.
#[derive(Default)]
pub struct KnownStudents {
    /// The labels of the students' and the groups' names.
    pub names: HashSet<String>,
    /// Canvas's own ids, if the roster is its gradebook.
    pub ids: HashSet<String>,
}

/// What the whole download and the roster show of who is who.
#[derive(Default)]
struct Ids<'a> {
    /// The median of the files' ids that are certain.
    usual_file: Option<f64>,
    /// By a number that may be a user's id, each way to read an entry that takes it for one.
    by_user: HashMap<&'a str, Vec<CanvasName<'a>>>,
    /// The names and ids of the entries that can be read in only one way.
    certain: HashSet<(Option<String>, &'a str)>,
    class: KnownStudents,
}

impl<'a> Ids<'a> {
    fn of(entries: impl IntoIterator<Item = &'a str>, class: KnownStudents) -> Self {
        let (mut ids, mut files) = (Self { class, ..Self::default() }, Vec::new());
        for readings in entries.into_iter().map(readings) {
            if let [only] = &readings[..] {
                files.extend(only.file_id.map(number));
                ids.certain.insert((only.name.clone(), only.id));
            }
            if let Some(first) = readings.into_iter().next() {
                ids.by_user.entry(first.id).or_default().push(first);
            }
        }
        files.sort_by(f64::total_cmp);
        ids.usual_file = files.get(files.len() / 2).copied();
        ids
    }

    fn parse<'e>(&self, entry: &'e str) -> Option<CanvasName<'e>> {
        let mut readings = readings(entry).into_iter();
        let (first, second) = (readings.next()?, readings.next());
        let is_group = |second: &CanvasName| {
            self.shows_group(&first, second).unwrap_or_else(|| self.suggests_group(&first, second))
        };
        Some(second.filter(is_group).unwrap_or(first))
    }

    /// Whether the first number belongs to the name, if anything settles that.
    fn shows_group(&self, first: &CanvasName, second: &CanvasName) -> Option<bool> {
        let support = |it: &CanvasName| {
            (
                self.certain.contains(&(it.name.clone(), it.id)),
                self.class.names.contains(&label(it.name.as_deref().unwrap_or_default())),
                self.class.ids.contains(it.id),
            )
        };
        if support(first) != support(second) {
            return Some(support(second) > support(first));
        }
        // A user has one name, each file has its own id, and a group is listed under one member.
        let alike = self.by_user.get(first.id)?;
        let own = || alike.iter().filter(|other| other.name == first.name);
        if own().any(|other| other.file_id != first.file_id) {
            return Some(false);
        }
        // An archive may lie beside the folder that it was unpacked to.
        let is_same_file = |other: &CanvasName| {
            other.name == first.name && other.file.split('_').next() == first.file.split('_').next()
        };
        (!alike.iter().all(is_same_file)).then_some(true)
    }

    /// A guess from the sizes of the numbers. A file's name often starts with a student number or a date,
    /// which can be of any size, so the first number must also look like a group's.
    fn suggests_group(&self, first: &CanvasName, second: &CanvasName) -> bool {
        let is_tiny = first.id.len() <= GROUP_DIGITS;
        let Some(usual) = self.usual_file else {
            // A site has more files than users, but not without measure.
            let is_likely = |file: &str| (1.0..10_000.0).contains(&(number(file) / number(second.id)));
            return second.file_id.is_none_or(|file| is_tiny && is_likely(file));
        };
        // As a ratio. The files of one assignment have ids of much the same size, and typed text has none.
        let distance =
            |name: &CanvasName| name.file_id.map_or(2.0, |id| (number(id) / usual).max(usual / number(id)));
        if is_tiny {
            return distance(second) < distance(first);
        }
        // A year or a course's number may end a name too.
        (first.id.len() <= 4 || second.file_id.is_none()) && distance(first) > 10.0 && distance(second) <= 2.0
    }

    /// Whether the entry may well be another user's than the one it is given to.
    fn is_guess(&self, entry: &str) -> bool {
        let [first, second] = &readings(entry)[..] else { return false };
        self.shows_group(first, second).is_none()
            && (first.id.len() <= GROUP_DIGITS || self.suggests_group(first, second))
    }
}

/// Stricter than what `--layout canvas` takes, so that `lab_1_2_maze.py` stays a plain file.
pub fn fits(entry: &str) -> bool {
    readings(entry)
        .iter()
        .any(|name| name.file_id.is_none_or(|file_id| file_id.len() > 2 || name.id.len() > 2))
}

pub fn sort(mut items: Vec<Item>, class: KnownStudents, sorted: &mut SortedFiles) {
    let entries: BTreeSet<String> = items.iter().map(|item| split_top(&item.path).0.to_owned()).collect();
    let ids = Ids::of(entries.iter().map(String::as_str), class);
    let guesses: Vec<&String> = entries.iter().filter(|entry| ids.is_guess(entry)).collect();
    if let Some((entry, read)) = guesses.first().and_then(|entry| Some((entry, ids.parse(entry)?))) {
        sorted.warnings.push(format!(
            "the user's id is a guess in {}, such as {entry}, which was taken for user {}'s. A --roster with \
             the students' names and groups settles it",
            text::count(guesses.len(), "file name"),
            read.id
        ));
    }
    // Of two uploads of one name, the later has the higher id.
    items.sort_by_cached_key(|item| {
        ids.parse(split_top(&item.path).0).and_then(|entry| entry.file_id?.parse::<u128>().ok())
    });
    for item in items {
        let path = item.path.clone();
        let (top, below) = split_top(&path);
        let Some(entry) = ids.parse(top) else {
            sorted.leave(item);
            continue;
        };
        let submission = sorted.of(entry.id);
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

    /// In a download whose other files have ids near 777.
    fn parse(entry: &str) -> Option<CanvasName<'_>> {
        Ids { usual_file: Some(777.0), ..Ids::default() }.parse(entry)
    }

    #[test]
    fn a_number_may_end_a_group_s_name_or_start_a_file_s() {
        let users = |entries: &[&str]| {
            let ids = Ids::of(entries.iter().copied(), KnownStudents::default());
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
        assert_eq!(users(&["one_213_215_20231234_a.py", "two_215_216_20231235_a.py"]), "213 215");
        assert_eq!(users(&["one_13_15_20231234_a.py", "two_15_16_20231235_a.py"]), "13 15");
        assert_eq!(users(&["one_48213_9907741_9912345_a.py", "two_48214_9912000_a.py"]), "48213 48214");
        assert_eq!(users(&["one_213_9907741_9912345_a.py", "two_214_9912000_a.py"]), "213 214");
        assert_eq!(users(&["one_213_215_9000_a.zip", "one_213_215_9000_a"]), "213 213");
        assert_eq!(users(&["one_7_215_9000_a.py", "one_7_216_9000_b.py"]), "7 7");
        assert_eq!(users(&["red_101_215_9000_a.py", "red_101_215_9001_b.py"]), "215 215");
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
