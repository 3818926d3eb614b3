//! Moodle: `<name>_<participant id>_assignsubmission_<plugin>`, then `/`, `_/` or `_`, then the file.

use super::{give, is_number, own_path, split_top};
use crate::intake::container::Item;
use crate::intake::sorted_files::SortedFiles;

const MARK: &str = "_assignsubmission_";

pub fn fits(entry: &str) -> bool {
    entry.contains(MARK)
}

pub fn sort(items: Vec<Item>, sorted: &mut SortedFiles) {
    for item in items {
        let path = item.path.clone();
        let (top, below) = split_top(&path);
        let Some((who, rest)) = top.split_once(MARK) else {
            sorted.leave(item);
            continue;
        };
        // The default group has no id.
        let (name, id) =
            who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who.trim_end_matches('_'), who));
        let file = rest.split_once('_').map_or("", |(_, file)| file);
        // A group and a participant may have the same number.
        let is_taken =
            sorted.submissions.get(id).is_some_and(|other| other.student.name.as_deref() != Some(name));
        let submission = sorted.of(if is_taken { who } else { id });
        submission.student.name = Some(name.to_owned());
        submission.student.lms_name = Some(format!("{who}{MARK}file"));
        give(&mut submission.items, item, own_path(file, below));
    }
}
