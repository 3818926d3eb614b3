//! The files of single records, which a later run reuses while their key stays the same.

use std::path::Path;

use anyhow::Result;

use super::manifest::{read_stored, write_stored};
use super::{ExerciseResult, Key};
use crate::model::{Record, Status};

/// The result of a record that an earlier run, finished or not, left in `folder`.
pub fn reuse(folder: &Path, student: &str, exercise: &str, key: &Key) -> Option<ExerciseResult> {
    let record: Record = read_stored(&key.path(folder, student)).ok()?;
    let is_final = record.status != Status::NotGraded && record.exercise == exercise;
    is_final.then(|| ExerciseResult::new(key.clone(), &record))
}

pub fn keep(folder: &Path, key: Key, record: &Record) -> Result<ExerciseResult> {
    write_stored(&key.path(folder, &record.student.id), record)?;
    Ok(ExerciseResult::new(key, record))
}
