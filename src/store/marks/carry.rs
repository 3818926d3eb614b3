//! Taking the marks that were entered in a shard's folder into the merged one.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Result, bail};

use super::columns::MarkRow;
use super::placing::{PlacedMark, place};
use super::{FOLDER, MarkSheets};
use crate::model::HandMark;
use crate::store::Manifest;

/// Adds each marker's rows in `shard` to their file in `out`. Merging again adds nothing twice.
pub fn carry_over(shard: &Path, out: &Path, merged: &Manifest) -> Result<()> {
    let arriving = place(&MarkSheets::read(shard)?, merged, None)?;
    if arriving.is_empty() {
        return Ok(());
    }
    let mut sheets = MarkSheets::read(out)?;
    let present = place(&sheets, merged, None)?;
    let mut added: BTreeMap<&str, Vec<MarkRow>> = BTreeMap::new();
    for (work, marks) in &arriving {
        let (row, index) = (&merged.students[work.0], work.1);
        let entry = &row.entries[index];
        for placed in marks {
            let marker = placed.mark.marker.as_deref().unwrap_or_default();
            let there = ids_of(marker, present.get(work).map_or(&[], Vec::as_slice));
            if there.is_empty() {
                added.entry(marker).or_default().push(MarkRow {
                    student: row.student.id.clone(),
                    exercise: entry.exercise.clone(),
                    mark: placed.mark.clone(),
                    submission: placed.version(entry),
                });
            } else if there != ids_of(marker, marks) {
                bail!(
                    "{marker} has marked {} in {} and differently in {}. Keep the rows in one of them",
                    row.student.id,
                    shard.join(FOLDER).display(),
                    out.join(FOLDER).display()
                );
            }
        }
    }
    for (marker, rows) in added {
        let sheet = sheets.of(marker);
        sheet.edit(&[], &rows)?;
        sheet.save()?;
    }
    Ok(())
}

fn ids_of<'a>(marker: &str, marks: &'a [PlacedMark]) -> BTreeSet<&'a str> {
    let is_theirs = |mark: &&HandMark| mark.marker.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(marker));
    marks.iter().map(|placed| &placed.mark).filter(is_theirs).map(|mark| mark.id.as_str()).collect()
}
