//! The student's sources as error messages need them: found by a runtime's name for them, and quoted.

use std::path::Path;

use crate::model::{Diagnostic, Location, Source};
use crate::text::clip;

#[derive(Debug, Clone)]
pub(super) struct SourceListing {
    sources: Vec<Source>,
    /// Each way that a scratch folder may be spelled, longest first.
    scratch: Vec<String>,
}

impl SourceListing {
    pub fn new(sources: &[Source], scratch: &[&Path]) -> Self {
        let mut spellings: Vec<String> = Vec::new();
        for folder in scratch {
            let folder = folder.to_string_lossy();
            let slashed = folder.replace('\\', "/");
            spellings.extend([format!("file://{slashed}/"), format!("file:///{slashed}/")]);
            spellings.extend([format!("{slashed}/"), format!("{folder}\\")]);
        }
        spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.len()));
        Self { sources: sources.to_vec(), scratch: spellings }
    }

    /// `text` with each path in a scratch folder made relative to it.
    pub fn strip(&self, text: &str) -> String {
        self.scratch.iter().fold(text.to_owned(), |text, folder| text.replace(folder, ""))
    }

    /// The source that a compiler or runtime calls `file`: by its scratch path, its own path or its bare
    /// name.
    pub fn source(&self, file: &str) -> Option<&Source> {
        let file = self.strip(file).replace('\\', "/");
        let file = file.trim_start_matches("./");
        let by_name = || self.sources.iter().find(|source| source.path.rsplit('/').next() == Some(file));
        self.sources.iter().find(|source| source.path == file).or_else(by_name)
    }

    /// Nothing if `file` is not one of the student's.
    pub fn location(&self, file: &str, line: usize) -> Option<Location> {
        Some(Location { file: self.source(file)?.path.clone(), line })
    }

    /// The line behind its number: `12 | return fill(row, col)`.
    pub fn quote(&self, location: &Location) -> Option<String> {
        let text = self.source(&location.file)?.text.lines().nth(location.line.checked_sub(1)?)?;
        Some(format!("{} | {}", location.line, clip(text.trim(), 160)))
    }

    /// A complaint that quotes the student's line, with `more` under it.
    pub fn diagnostic(&self, message: &str, location: Option<Location>, more: &str) -> Diagnostic {
        let quoted = location.as_ref().and_then(|location| self.quote(location)).unwrap_or_default();
        let detail = format!("{quoted}\n{}", self.strip(more)).trim_matches('\n').to_owned();
        Diagnostic { message: clip(self.strip(message).trim(), 300), location, detail }
    }
}
