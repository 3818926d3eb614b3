//! `marks/`: one file for each marker, with points for criteria, adjustments and comments.

mod carry;
mod columns;
mod placing;
mod sheet;
mod warnings;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

pub use carry::carry_over;
pub use columns::MarkRow;
pub use placing::{PlacedMark, checked, place};
pub use sheet::MarkSheet;
pub use warnings::warnings;

pub const FOLDER: &str = "marks";

const TABLE_ENDINGS: [&str; 5] = ["csv", "tsv", "xlsx", "xls", "ods"];

/// Every marker's file in one results folder.
pub struct MarkSheets {
    folder: PathBuf,
    sheets: Vec<MarkSheet>,
}

impl MarkSheets {
    pub fn read(results: &Path) -> Result<Self> {
        let mut sheets = Self { folder: results.join(FOLDER), sheets: Vec::new() };
        sheets.refresh()?;
        Ok(sheets)
    }

    /// Reads the files that have changed, and says whether there were any.
    pub fn refresh(&mut self) -> Result<bool> {
        let paths = tables_in(&self.folder)?;
        let mut known = std::mem::take(&mut self.sheets);
        let mut has_changed = false;
        for path in paths {
            let bytes = crate::sheet::read_bytes(&path)?;
            let sheet = match known.iter().position(|sheet| sheet.is_saved_as(&path, &bytes)) {
                Some(index) => known.remove(index),
                None => {
                    has_changed = true;
                    MarkSheet::parse(&path, bytes)?
                }
            };
            if let Some(index) = self.index_of(&sheet.marker) {
                bail!(
                    "{} and {} are both {}'s marks, which would count twice. Keep one of them",
                    self.sheets[index].path.display(),
                    path.display(),
                    sheet.marker
                );
            }
            self.sheets.push(sheet);
        }
        Ok(has_changed || !known.is_empty())
    }

    /// One marker's sheet, which is new and empty if they have no file yet.
    pub fn of(&mut self, marker: &str) -> &mut MarkSheet {
        let index = self.index_of(marker).unwrap_or_else(|| {
            self.sheets.push(MarkSheet::empty(&self.folder.join(format!("{marker}.csv"))));
            self.sheets.len() - 1
        });
        &mut self.sheets[index]
    }

    fn index_of(&self, marker: &str) -> Option<usize> {
        self.sheets.iter().position(|sheet| sheet.marker.to_lowercase() == marker.to_lowercase())
    }
}

/// Sorted, and without the files that editors keep beside one that is open.
fn tables_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read {}", folder.display()))?,
    };
    let mut paths = Vec::new();
    for entry in entries {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_table = name.rsplit_once('.').is_some_and(|(_, ending)| TABLE_ENDINGS.contains(&ending));
        if is_table && !name.starts_with(['.', '~']) {
            paths.push(entry.path());
        }
    }
    paths.sort();
    Ok(paths)
}
