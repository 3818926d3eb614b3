//! `check --watch`.

use std::io::{IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::Result;

use super::Exit;
use super::shared::warn;
use crate::intake::{self, Files, Refusal};
use crate::model::Digest;

/// Comparing contents works where change notices do not: on WSL's mounted drives, and across a save by rename.
const LOOK_EVERY: Duration = Duration::from_millis(150);

/// Checks now, and again whenever the files have changed and then stayed the same for one look.
pub fn on_each_save(
    path: &Path,
    may_clear: bool,
    check: impl Fn(Result<Files, Refusal>) -> Result<Exit>,
) -> Result<Exit> {
    let mut files = intake::files_at(path)?;
    loop {
        let checked = digest(&files);
        if may_clear && std::io::stdout().is_terminal() {
            write!(std::io::stdout(), "\x1b[H\x1b[2J")?;
        }
        check(files)?;
        warn("\nWatching for changes. Press Ctrl-C to stop.");
        let mut last = checked.clone();
        files = loop {
            std::thread::sleep(LOOK_EVERY);
            // In the middle of a save by rename, the file is not there.
            let Ok(files) = intake::files_at(path) else { continue };
            let now = digest(&files);
            if now != checked && now == last {
                break files;
            }
            last = now;
        };
    }
}

/// An editor's swap and backup files change without a save.
fn digest(files: &Result<Files, Refusal>) -> String {
    let is_editors = |path: &str| {
        path.ends_with(['~', '#'])
            || [".swp", ".swx", ".tmp", ".asv"].iter().any(|ending| path.ends_with(ending))
    };
    let mut digest = Digest::new();
    for file in files.iter().flat_map(|files| &files.files).filter(|file| !is_editors(&file.path)) {
        digest.add(&file.path).add(&file.bytes);
    }
    digest.finish()
}
