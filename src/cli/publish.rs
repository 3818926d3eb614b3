//! The end of `grade` and of `merge`: the reports, and what moved since the run before.

use anyhow::Result;

use super::Exit;
use super::shared::{print, print_line, warn};
use crate::course::FailingAlike;
use crate::intake::DownloadLayout;
use crate::report::{self, Format, Origin};
use crate::store::marks::MarkSheets;
use crate::store::{Claim, Manifest, MarkChange, Results};
use crate::text;

pub fn publish(folder: &Claim, manifest: Manifest, format: Format) -> Result<Exit> {
    let sheets = MarkSheets::read(&folder.folder)?;
    let results = Results::settle(&folder.folder, manifest, folder.earlier.as_ref(), &sheets)?;
    let results = results.with_similar_pairs()?;
    results.warnings.iter().for_each(|warning| warn(&format!("warning: {warning}")));
    // The reports come first, so that a run which is cut short here still tells what moved when it is
    // repeated.
    let manifest = &results.manifest;
    report::write_folder(&results, &manifest.participants, &folder.folder)?;
    if manifest.run.layout == DownloadLayout::Moodle.id() && manifest.participants.is_empty() {
        warn(
            "There is no feedback.zip yet, as only Moodle's grading worksheet tells a student's number from \
             a group's. Give the worksheet to `gradewright gradebook`, or here as --roster.",
        );
    }
    folder.finish(&results)?;
    // The other formats have no place for it.
    if !matches!(format, Format::Text | Format::Github) {
        FailingAlike::find(&results)?
            .iter()
            .for_each(|alike| warn(&format!("The class fails alike. {alike}")));
    }
    print(|out| report::print(format, &results, &Origin::Grade { out: &folder.folder }, out))?;
    if let Some(earlier) = &folder.earlier {
        let moves = moves(&results.manifest.moves_since(earlier));
        if format == Format::Text { print_line(&format!("\n{moves}"))? } else { warn(&moves) }
    }
    Ok(if results.awaits_marks { Exit::NotJudged } else { Exit::Success })
}

fn moves(moves: &[MarkChange]) -> String {
    if moves.is_empty() {
        return "No mark moved since the last run.".to_owned();
    }
    let mark = |score: Option<f64>| score.map_or_else(|| "no mark".to_owned(), text::marks);
    let line = |moved: &MarkChange| {
        let direction = if moved.is_lowered() { "lowered" } else { "raised " };
        let name = moved.student.name.as_ref().map(|name| format!(" ({name})")).unwrap_or_default();
        let who = format!("{}{name}", moved.student.id).replace('\n', " ");
        format!(
            "\n  {direction} {who}, {}: {} → {}, because {}",
            moved.exercise,
            mark(moved.before),
            mark(moved.after),
            moved.why
        )
    };
    format!(
        "{} moved since the last run:{}",
        text::count(moves.len(), "mark"),
        moves.iter().map(line).collect::<String>()
    )
}
