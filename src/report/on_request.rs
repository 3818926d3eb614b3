//! The report's pages one at a time, for the desk, which shows marks that no file has yet.

use anyhow::Result;

use super::class::ClassSummary;
use super::{explain, grades_csv, html, similar};
use crate::model::Marks;
use crate::store::Results;

pub fn class_page(results: &Results) -> Result<String> {
    html::index(results.run(), &ClassSummary::of(results)?)
}

pub fn grades(results: &Results) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    grades_csv::write(results, &mut bytes)?;
    Ok(bytes)
}

pub fn feedback_page(results: &Results, student: &str) -> Result<String> {
    html::feedback(results.run(), &explain::for_student(results.run(), &results.records_of(student)?))
}

/// The page that has this file name in `similar/`.
pub fn pair_page(results: &Results, name: &str) -> Result<Option<String>> {
    let is_wanted = |&rank: &usize| format!("{}.html", html::pair_stem(rank)) == name;
    match (0..results.similar.len()).find(is_wanted) {
        Some(rank) => similar::page(results, &results.similar[rank]),
        None => Ok(None),
    }
}
