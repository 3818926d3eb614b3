//! The arguments of `grade`, and what they open.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::cli::shared::{Running, warn};
use crate::course::{Assignment, Choices};
use crate::grading::{Grader, Options, Reuse, Selection};
use crate::intake::{Download, DownloadLayout};
use crate::language::Toolchains;
use crate::report::Format;
use crate::store::{Claim, Origin, Shard};
use crate::text;

pub const USUAL_OUT: &str = "gradewright-results";

/// Grade a class: a folder of submissions or an LMS download
#[derive(Default, clap::Args)]
#[command(after_help = "Examples:
  gradewright grade maze submissions.zip
  gradewright grade hw8/ submissions/ --roster class.csv --out hw8-results")]
pub struct Args {
    /// A built-in exercise, or a folder with an exercise.toml or assignment.toml
    pub exercise: String,
    /// A folder with one folder or file for each student, or an LMS download, zipped or not
    pub submissions: PathBuf,
    /// The results folder. A second run redoes only what changed
    #[arg(long, value_name = "DIR", default_value = USUAL_OUT)]
    pub out: PathBuf,
    /// What kind of download it is [default: recognised from its names]
    #[arg(long, value_enum)]
    pub layout: Option<DownloadLayout>,
    /// The class list, CSV or xlsx. Adds a row for each student who handed in nothing
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Redo only this student, and keep the other results. May be repeated
    #[arg(long, value_name = "ID", conflicts_with_all = ["shard", "slurm"])]
    pub student: Vec<String>,
    /// Look for a smaller input on which each failing submission fails the same way
    #[arg(long)]
    pub shrink: bool,
    /// Look for one small change that would give each failing submission full marks
    #[arg(long)]
    pub slips: bool,
    /// Show hidden cases in the students' feedback
    #[arg(long)]
    pub reveal_hidden: bool,
    /// Grade only share I of N, for `merge` to join
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Submit N shards and their merge to Slurm
    #[arg(long, value_name = "N", conflicts_with = "shard")]
    pub slurm: Option<NonZeroUsize>,
    /// With --slurm: options for sbatch, such as --partition=short
    #[arg(last = true, value_name = "SBATCH OPTIONS", requires = "slurm")]
    pub sbatch: Vec<String>,
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    #[command(flatten)]
    pub choices: Choices,
    #[command(flatten)]
    pub running: Running,
}

impl Args {
    /// The class's work. The extensions that come with it go into the assignment's deadline.
    pub fn download(&self, assignment: &mut Assignment) -> Result<Download> {
        let skip: Vec<&Path> =
            assignment.folders().chain([self.out.as_path()]).chain(self.roster.as_deref()).collect();
        let mut download =
            Download::open_with(&self.submissions, self.layout, &skip, self.roster.as_deref())?;
        warn(&format!(
            "Recognised {} with {}.",
            download.layout.description(),
            text::count(download.submissions.len(), "student")
        ));
        download.warnings.iter().for_each(|warning| warn(&format!("warning: {warning}")));
        if let Some(roster) = &self.roster {
            download.add_roster(roster)?.iter().for_each(|warning| warn(&format!("warning: {warning}")));
            download.shared.iter().for_each(|sentence| warn(sentence));
        }
        for warning in assignment.deadline.apply_to(&download).map_err(|cause| anyhow!(cause))? {
            warn(&format!("warning: {warning}"));
        }
        Ok(download)
    }

    /// With the submissions, the roster and the results out of every program's sight.
    pub fn toolchains(&self, assignment: &Assignment) -> Result<Toolchains> {
        // A shard's folder may lie in a results folder that holds the other shards.
        let results = self.out.ancestors().filter(|above| Claim::is_results(above));
        let private: Vec<&Path> =
            results.chain([self.submissions.as_path()]).chain(self.roster.as_deref()).collect();
        self.running.toolchains(assignment, &private)
    }

    pub fn origin(&self, assignment: &Assignment) -> Origin {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let exercise = match assignment.folders().next() {
            Some(_) => absolute(Path::new(&self.exercise)).to_string_lossy().into_owned(),
            None => self.exercise.clone(),
        };
        let private = [self.submissions.as_path()].into_iter().chain(self.roster.as_deref());
        Origin {
            exercise,
            set: self.choices.without_seed().cloned().collect(),
            private: private.map(|path| absolute(path).to_string_lossy().into_owned()).collect(),
        }
    }

    pub fn graders<'a>(&self, assignment: &'a Assignment, toolchains: &'a Toolchains) -> Vec<Grader<'a>> {
        let options = Options { start: self.running.start(), shrink: self.shrink, slips: self.slips };
        assignment.exercises.iter().map(|exercise| Grader::new(exercise, toolchains, options)).collect()
    }

    pub fn selection(&self) -> Selection<'_> {
        match self.shard {
            Some(shard) => Selection::Shard(shard),
            None if self.student.is_empty() => Selection::Everyone,
            None => Selection::Students(&self.student),
        }
    }

    pub fn reuse(&self) -> Reuse {
        if self.running.no_cache || !self.student.is_empty() { Reuse::Nothing } else { Reuse::Unchanged }
    }
}
