//! The files of single records, which a later run reuses while their key stays the same.

use std::path::Path;

use anyhow::Result;

use super::manifest::{read_stored, write_stored};
use super::{ExerciseResult, Key};
use crate::model::{Record, Status};

/// In a record without the key `stopped_early`, only this message tells of it. It is part of that format, and
/// stays as it is when the wording of new verdicts changes.
const OLD_STOPPED_EARLY: &str =
    "was stopped early, because another case had already used up the whole time limit";

pub(super) fn read(path: &Path) -> Result<Record> {
    let mut record: Record = read_stored(path)?;
    for case in &mut record.cases {
        case.verdict.stopped_early |= case.verdict.message == OLD_STOPPED_EARLY;
    }
    Ok(record)
}

/// The result of a record that an earlier run, finished or not, left in `folder`.
pub fn reuse(folder: &Path, student: &str, exercise: &str, key: &Key) -> Option<ExerciseResult> {
    let record = read(&key.path(folder, student)).ok()?;
    let is_final = record.status != Status::NotGraded && record.exercise == exercise;
    is_final.then(|| ExerciseResult::new(key.clone(), &record))
}

pub fn keep(folder: &Path, key: Key, record: &Record) -> Result<ExerciseResult> {
    write_stored(&key.path(folder, &record.student.id), record)?;
    Ok(ExerciseResult::new(key, record))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn is_cut_short(mut case: Value) -> bool {
        let fields = case.as_object_mut().unwrap();
        fields.extend(
            [("name", json!("a")), ("weight", json!(1)), ("cpu_seconds", json!(0))]
                .map(|(key, value)| (key.to_owned(), value)),
        );
        let mut record = Record::unmarked(Default::default(), "hanoi", 100.0, Status::NotGraded, None);
        record.cases.push(serde_json::from_value(case).unwrap());
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("record.json");
        write_stored(&path, &record).unwrap();
        read(&path).unwrap().cases[0].verdict.is_cut_short()
    }

    #[test]
    fn a_case_that_was_stopped_early_is_known_by_its_key_or_by_the_old_message() {
        let old = "was stopped early, because another case had already used up the whole time limit";
        assert!(is_cut_short(json!({"verdict": "timeout", "message": old})));
        assert!(is_cut_short(json!({"verdict": "timeout", "message": "new words", "stopped_early": true})));
        assert!(!is_cut_short(json!({"verdict": "timeout", "message": "was still running"})));
    }
}
