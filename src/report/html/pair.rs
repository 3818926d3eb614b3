//! Two submissions side by side, with the lines that they share marked.

use std::collections::HashSet;

use anyhow::Result;
use askama::Template;

use super::{PageAssets, render};
use crate::model::{Record, Run, SimilarPair};
use crate::report::explain;
use crate::store::file_stem;

/// Nobody reads more. The rest are only listed.
pub const MOST_PAIR_PAGES: usize = 200;

#[derive(Template)]
#[template(path = "pair.html")]
struct Page<'a> {
    assets: PageAssets,
    run: &'a Run,
    pair: &'a SimilarPair,
    sides: [Side<'a>; 2],
}

struct Side<'a> {
    who: String,
    stem: String,
    record: &'a Record,
    /// By a file's index and a line.
    shared: &'a HashSet<(usize, usize)>,
}

impl Side<'_> {
    /// Each file's path, and its lines with whether they are shared.
    fn files(&self) -> Vec<(&str, Vec<(&str, bool)>)> {
        let mut files = Vec::new();
        for (file, source) in self.record.sources.iter().enumerate() {
            let lines =
                source.text.lines().zip(1..).map(|(text, line)| (text, self.shared.contains(&(file, line))));
            files.push((source.path.as_str(), lines.collect()));
        }
        files
    }
}

/// The name of the page of the pair with this place in the list.
pub fn pair_stem(rank: usize) -> String {
    format!("pair-{}", rank + 1)
}

pub fn pair(
    run: &Run,
    pair: &SimilarPair,
    records: [&Record; 2],
    shared: &[HashSet<(usize, usize)>; 2],
) -> Result<String> {
    let sides = [0, 1].map(|side| {
        let record = records[side];
        Side {
            who: explain::who(&record.student),
            stem: file_stem(&record.student.id),
            record,
            shared: &shared[side],
        }
    });
    render(&Page { assets: PageAssets::new(&["page.css", "student.css", "pair.css"], &[]), run, pair, sides })
}
