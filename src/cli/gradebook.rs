//! `gradebook`: from results and the LMS's export to a file to upload.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Exit;
use super::shared::{print_line, warn};
use crate::course::FailingAlike;
use crate::course::gradebook::{Missing, Upload};
use crate::intake::DownloadLayout;
use crate::store::{Claim, Results, marks};
use crate::{files, report, text};

/// Turn the LMS's own gradebook export into a file to upload
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gradewright gradebook gradewright-results grades-export.csv --output upload.csv
  gradewright gradebook hw8-results export.csv --column \"Homework 8\" --missing zero

Exits with 3 if a student who handed in matched no row, or several. The rest are written.")]
pub struct Args {
    /// The results folder of `grade`
    results: PathBuf,
    /// The gradebook as Canvas, Blackboard or Brightspace exports it, or Moodle's grading worksheet
    file: PathBuf,
    /// Where to write the file to upload [default: upload.csv in the results folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The assignment's column, by title or id, if it is not plain which
    #[arg(long, value_name = "TITLE")]
    column: Option<String>,
    /// What the cell of a student who handed in nothing gets
    #[arg(long, value_enum, default_value_t)]
    missing: Missing,
    /// Write the marks although most of the class gets under a fifth of the points for one reason
    #[arg(long)]
    accept_low_marks: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    if args.results.is_file() && args.file.is_dir() {
        let [results, file] =
            [&args.file, &args.results].map(|path| text::quoted(&path.display().to_string()));
        bail!("the results come first. Did you mean `gradewright gradebook {results} {file}`?");
    }
    let output = args.output.clone().unwrap_or_else(|| args.results.join("upload.csv"));
    args.refuse_to_overwrite(&output)?;
    let results = Results::open(&args.results)?;
    results.warnings.iter().for_each(|warning| warn(&format!("warning: {warning}")));
    if !args.accept_low_marks
        && let Some(alike) = FailingAlike::find(&results)?.iter().find(|alike| alike.has_low_marks)
    {
        bail!(
            "the class fails alike, so nothing was written. {alike}\nIf these marks are meant, add \
             --accept-low-marks"
        );
    }
    let upload =
        Upload::new(&results, &results.manifest.deadline, &args.file, args.column.as_deref(), args.missing)?;
    files::write(&output, &upload.bytes)?;
    for (notice, students) in &upload.notices {
        warn(&format!("{}:", notice.heading()));
        for student in students {
            warn(&format!("  {}", text::clip(student, 200).replace('\n', " ")));
        }
    }
    print_line(&format!("Wrote {}: {}.", output.display(), upload.summary))?;
    // The upload is right either way, so a folder that is in use or read-only is no reason to fail.
    if let Err(error) = refresh_reports(results, &upload, &args.results) {
        warn(&format!("warning: the feedback may not match the upload, as it was not rewritten: {error:#}"));
    }
    Ok(if upload.is_complete() { Exit::Success } else { Exit::NotJudged })
}

/// Marks and overrides may have been entered since `grade` wrote the feedback.
fn refresh_reports(results: Results, upload: &Upload, folder: &Path) -> Result<()> {
    let _claim = Claim::new(folder)?;
    let results = results.with_similar_pairs()?;
    let is_worksheet =
        results.manifest.run.layout == DownloadLayout::Moodle.id() && !upload.participants.is_empty();
    let participants = if is_worksheet { &upload.participants } else { &results.manifest.participants };
    report::write_folder(&results, participants, folder)?;
    let zip = folder.join("feedback.zip");
    if zip.exists() {
        print_line(&format!("Wrote {}, with the feedback files.", zip.display()))?;
    }
    Ok(())
}

impl Args {
    fn refuse_to_overwrite(&self, output: &Path) -> Result<()> {
        let is_output = |path: &Path| {
            path.canonicalize().is_ok_and(|path| output.canonicalize().is_ok_and(|output| output == path))
        };
        let own = ["overrides.csv", "grades.csv", "results.json"].map(|name| self.results.join(name));
        if is_output(&self.file) || own.iter().any(|path| is_output(path)) {
            bail!("{} is one of this command's inputs; give --output another name", output.display());
        }
        let folder = output.parent().and_then(|folder| folder.canonicalize().ok());
        if folder.is_some() && folder == self.results.join(marks::FOLDER).canonicalize().ok() {
            bail!("{} would be read as a marker's file; give --output another folder", output.display());
        }
        if output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx")) {
            bail!("the file to upload is text, not a workbook; give --output a name that ends in .csv");
        }
        Ok(())
    }
}
