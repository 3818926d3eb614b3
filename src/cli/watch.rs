//! `check --watch`.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use terminal_size::{Height, Width, terminal_size_of};

use super::Exit;
use super::shared::warn;
use crate::intake::{Files, Refusal};
use crate::model::Digest;
use crate::report::Window;
use crate::submission::files_at;

/// Comparing contents works where change notices do not: on WSL's mounted drives, and across a save by
/// rename.
const LOOK_EVERY: Duration = Duration::from_millis(150);

/// The line that says "Watching", and the cursor's below it.
const FOOTER_ROWS: usize = 2;

/// Empties the terminal, if the output goes to one, and returns the room for a result.
pub fn clear_window() -> Result<Option<Window>> {
    let Some((Width(columns), Height(rows))) = terminal_size_of(std::io::stdout()) else { return Ok(None) };
    write!(std::io::stdout(), "\x1b[H\x1b[2J")?;
    Ok(Some(Window { rows: usize::from(rows).saturating_sub(FOOTER_ROWS), columns: columns.into() }))
}

/// Checks now, and again whenever the files have changed and then stayed the same for one look.
pub fn on_each_save(path: &Path, check: impl Fn(Result<Files, Refusal>) -> Result<Exit>) -> Result<Exit> {
    let mut files = files_at(path)?;
    loop {
        let checked = digest(&files);
        check(files)?;
        warn("Watching for changes. Press Ctrl-C to stop.");
        let mut last = checked.clone();
        files = loop {
            std::thread::sleep(LOOK_EVERY);
            // In the middle of a save by rename, the file is not there.
            let Ok(files) = files_at(path) else { continue };
            let now = digest(&files);
            if now != checked && now == last {
                break files;
            }
            last = now;
        };
    }
}

/// MATLAB's autosave files change without a save.
fn digest(files: &Result<Files, Refusal>) -> String {
    let mut digest = Digest::new();
    for file in files.iter().flat_map(|files| &files.files).filter(|file| !file.path.ends_with(".asv")) {
        digest.add(&file.path).add(&file.bytes);
    }
    digest.finish()
}
