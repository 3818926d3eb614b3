//! The pairs of submissions that are unusually alike: a list for the terminal, and a page for each.

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;

use super::{explain, html};
use crate::model::{Marks, Record, SimilarPair};
use crate::similarity::shared_lines;
use crate::store::Results;
use crate::text::{count, visible};

pub fn list(results: &Results, folder: &Path) -> String {
    if results.similar.is_empty() {
        return "No two submissions are unusually alike.\n".to_owned();
    }
    let students = results.manifest.students.iter().map(|row| (&row.student.id, explain::who(&row.student)));
    let names: HashMap<&String, String> = students.collect();
    let mut text = format!("Unusually alike: {}\n\n", count(results.similar.len(), "pair"));
    for pair @ SimilarPair { students: [first, second], exercise, .. } in &results.similar {
        let line = format!("  {:>4}  {exercise}  {} and {}", pair.percent(), names[first], names[second]);
        text += &format!("{}\n", visible(&line.replace('\n', " ")));
    }
    let report = folder.join("index.html");
    text + &format!("\n{}\nSide by side: {}\n", explain::NOT_PROOF, report.display())
}

/// Hands each page's name and text to `write`.
pub fn pages(results: &Results, mut write: impl FnMut(&str, &str) -> Result<()>) -> Result<()> {
    for (rank, pair) in results.similar.iter().take(html::MOST_PAIR_PAGES).enumerate() {
        if let Some(page) = page(results, pair)? {
            write(&html::pair_stem(rank), &page)?;
        }
    }
    Ok(())
}

pub fn page(results: &Results, pair: &SimilarPair) -> Result<Option<String>> {
    let record = |student: &String| -> Result<Option<Record>> {
        Ok(results.records_of(student)?.into_iter().find(|record| record.exercise == pair.exercise))
    };
    let (Some(first), Some(second)) = (record(&pair.students[0])?, record(&pair.students[1])?) else {
        return Ok(None);
    };
    let shared = shared_lines([&first, &second], &results.manifest.given);
    Ok(Some(html::pair(results.run(), pair, [&first, &second], &shared)?))
}
