//! Canvas: `<name>[_LATE]_<user id>_<file id>_<file>`, all in one folder.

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

fn parse(entry: &str) -> Option<CanvasName<'_>> {
    let parts: Vec<&str> = entry.split('_').collect();
    let is_late = |part: &str| part.eq_ignore_ascii_case("late");
    let is_id = |part: &str| is_number(part) && !part.starts_with('0');
    let ends_id = |at: usize| match parts[at + 1..] {
        ["text.html" | "link.html"] => true,
        [file_id, _, ..] => is_id(file_id),
        _ => false,
    };
    let anonymous = match parts[..] {
        ["anon", id, ..] if !is_late(id) || !parts.get(3).is_some_and(|part| is_id(part)) => Some(1),
        [late, "anon", _, ..] if is_late(late) => Some(2),
        _ => None,
    };
    let anonymous = anonymous.filter(|&at| ends_id(at));
    let at = anonymous.or_else(|| (1..parts.len()).find(|&at| is_id(parts[at]) && ends_id(at)))?;
    let late = if anonymous.is_some() { at == 2 } else { at > 1 && is_late(parts[at - 1]) };
    let file_id = Some(parts[at + 1]).filter(|part| is_id(part));
    let length =
        parts[..=at + usize::from(file_id.is_some())].iter().map(|part| part.len() + 1).sum::<usize>();
    let name = anonymous.is_none().then(|| parts[..at - usize::from(late)].join("_"));
    let prefix = if file_id.is_some() { &entry[..length - 1] } else { entry };
    Some(CanvasName { name, id: parts[at], late, file_id, prefix, file: &entry[length..] })
}

/// Stricter than what `--layout canvas` takes, so that `lab_1_2_maze.py` stays a plain file.
pub fn fits(entry: &str) -> bool {
    parse(entry)
        .is_some_and(|entry| entry.file_id.is_none_or(|file_id| file_id.len() > 2 || entry.id.len() > 2))
}

pub fn sort(mut items: Vec<Item>, pile: &mut Pile) {
    // Of two uploads of one name, the later has the higher id.
    items.sort_by_cached_key(|item| {
        parse(split_top(&item.path).0).and_then(|entry| entry.file_id?.parse::<u128>().ok())
    });
    for item in items {
        let path = item.path.clone();
        let (top, below) = split_top(&path);
        let Some(entry) = parse(top) else {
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

/// Strips that suffix from the `uploaded` files, unless two would then collide or the code uses the longer name.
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
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_name_is_taken_apart_as_it_was_put_together(
            name in "s[a-cé0-9]{0,4}(_x)?", late: bool, id in 1..99_999u32, file in "[a-c_0-9 é-]{1,12}\\.py",
        ) {
            let entry = format!("{name}{}_{id}_777_{file}", if late { "_LATE" } else { "" });
            let read = parse(&entry).unwrap();
            prop_assert_eq!((read.name, read.id, read.late, read.file), (Some(name), &*id.to_string(), late, &*file));
        }

        #[test]
        fn no_name_is_too_odd(entry in "((anon|LATE|1|23|text.html|é|-)?_?){0,6}") {
            prop_assert!(parse(&entry).is_none_or(|read| entry.starts_with(read.prefix) && entry.ends_with(read.file)));
        }
    }
}
