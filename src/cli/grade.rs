//! `grade`: a whole class.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::publish::publish;
use super::shared::{self, Running, Settings, warn};
use super::{Exit, slurm};
use crate::exercise::Assignment;
use crate::grading::verify::refuse_stale_outputs;
use crate::grading::{Class, Event, Grader, Options, Reuse};
use crate::intake::{Download, Layout, Submission};
use crate::model::{Digest, Run, SandboxLevel, Timing};
use crate::report::Format;
use crate::store::{self, Claim, Manifest, Results, Row, Shard};
use crate::{sandbox, text};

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
    pub layout: Option<Layout>,
    /// The class list, CSV or xlsx. Adds a row for each student who handed in nothing
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Redo only this student, and keep the other results. May be repeated
    #[arg(long, value_name = "ID", conflicts_with_all = ["shard", "slurm"])]
    pub student: Vec<String>,
    /// Look for a smaller input on which each failing submission fails the same way
    #[arg(long)]
    pub shrink: bool,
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
    pub settings: Settings,
    #[command(flatten)]
    pub running: Running,
}

pub fn run(args: Args) -> Result<Exit> {
    shared::refuse_swapped("grade", &args.exercise, &args.submissions)?;
    let assignment = args.settings.read(&args.exercise)?;
    let download = args.download(&assignment)?;
    if let Some(count) = args.slurm {
        return slurm::submit(&args, count.get(), &assignment, &download);
    }
    if !args.running.no_sandbox {
        refuse_without_sandbox()?;
    }
    grade(&args, assignment, &download, Claim::new(&args.out)?)
}

fn refuse_without_sandbox() -> Result<()> {
    let available = sandbox::available()?;
    if available.level == SandboxLevel::None {
        bail!(
            "there is no sandbox here ({}).\n\
             Without one, a student's program can read and change all that you can: your gradebook, your keys, the other submissions.\n\
             Grade in a Linux container instead, with a Linux build of gradewright and the class's compilers in its image:\n    \
             docker run --rm --network none -v \"$PWD\":/course -w /course IMAGE gradewright grade …\n\
             Or accept the risk with --no-sandbox",
            available.why.trim_end_matches('.')
        );
    }
    Ok(())
}

impl Args {
    pub fn download(&self, assignment: &Assignment) -> Result<Download> {
        let skip: Vec<&Path> =
            assignment.folders().chain([self.out.as_path()]).chain(self.roster.as_deref()).collect();
        let mut download = Download::open(&self.submissions, self.layout, &skip)?;
        warn(&format!(
            "Recognised {} with {}.",
            download.layout.description(),
            text::count(download.submissions.len(), "student")
        ));
        if let Some(roster) = &self.roster {
            download.add_roster(roster)?.iter().for_each(|warning| warn(&format!("warning: {warning}")));
        }
        // A rule that this download cannot serve should stop the run now, not at its end.
        for submission in download.submissions.iter().filter(|submission| !submission.is_missing()) {
            assignment
                .deadline
                .lateness(&submission.student, &submission.timing)
                .map_err(|cause| anyhow!(cause))?;
        }
        for id in assignment
            .deadline
            .unknown_extensions(download.submissions.iter().map(|submission| &submission.student))
        {
            warn(&format!("warning: `{id}` has an extension, but no student here goes by that id."));
        }
        Ok(download)
    }

    /// The run as it will be stored, with its students but not yet their records.
    pub fn plan(&self, assignment: &Assignment, download: &Download, sandbox: SandboxLevel) -> Manifest {
        let mut seed = Digest::new();
        for exercise in &assignment.exercises {
            seed.add(exercise.fingerprint().seed);
        }
        let row = |submission: &Submission| Row {
            student: submission.student.clone(),
            timing: Timing::Unknown,
            entries: Vec::new(),
        };
        Manifest {
            gradewright: env!("CARGO_PKG_VERSION").to_owned(),
            run: Run {
                layout: download.layout.id().to_owned(),
                unassigned: download.unassigned.clone(),
                ..shared::run_of(assignment, sandbox, self.reveal_hidden)
            },
            seed: seed.finish(),
            aliases: assignment
                .exercises
                .iter()
                .map(|exercise| (exercise.name.clone(), exercise.task.keywords.clone()))
                .collect(),
            deadline: assignment.deadline.clone(),
            share: self.shard.map(|shard| shard.of_class(&ids(download))),
            students: download.submissions.iter().map(row).collect(),
            left_out: Vec::new(),
            former: Vec::new(),
        }
    }

    /// The submissions that this run is asked for.
    fn chosen<'a>(&self, download: &'a Download) -> Result<Vec<&'a Submission>> {
        let all = &download.submissions;
        if let Some(shard) = self.shard {
            return Ok(all
                .iter()
                .zip(Shard::deal(&ids(download), shard.count))
                .filter(|(_, index)| *index == shard.index)
                .map(|(submission, _)| submission)
                .collect());
        }
        let find = |typed: &String| {
            store::find_student(typed, all.iter().map(|submission| &submission.student))
                .map_err(|cause| anyhow!("--student: {cause}"))
        };
        let named = self.student.iter().map(find).collect::<Result<Vec<_>>>()?;
        Ok(all.iter().filter(|submission| named.is_empty() || named.contains(&&submission.student)).collect())
    }
}

pub fn ids(download: &Download) -> Vec<&str> {
    download.submissions.iter().map(|submission| submission.student.id.as_str()).collect()
}

pub fn grade(args: &Args, mut assignment: Assignment, download: &Download, folder: Claim) -> Result<Exit> {
    // A shard's folder may lie in a results folder that holds the other shards.
    let results = args.out.ancestors().filter(|above| Claim::is_results(above));
    let private: Vec<&Path> =
        results.chain([args.submissions.as_path()]).chain(args.roster.as_deref()).collect();
    let toolchains = args.running.toolchains(&assignment, &private)?;
    shared::complete(&mut assignment, &toolchains)?;
    for exercise in &assignment.exercises {
        refuse_stale_outputs(exercise, &toolchains)?;
    }
    let chosen = args.chosen(download)?;
    let plan = args.plan(&assignment, download, toolchains.level);
    let kept = kept_rows(args, &plan, folder.earlier.as_ref())?;
    // A slip in overrides.csv should stop the run now, not at its end.
    let mut manifest = Results::settle(&folder.folder, plan, folder.earlier.as_ref())?.manifest;

    let options = Options { start: args.running.start(), shrink: args.shrink };
    let graders: Vec<Grader> =
        assignment.exercises.iter().map(|exercise| Grader::new(exercise, &toolchains, options)).collect();
    let reuse =
        if args.running.no_cache || !args.student.is_empty() { Reuse::Nothing } else { Reuse::Unchanged };
    let class =
        Class { download, graders: &graders, folder: &folder, reuse, jobs: args.running.jobs(&assignment) };
    manifest.students = with_progress(&class, &chosen)?;
    for earlier in kept {
        match manifest.students[..chosen.len()].iter_mut().find(|row| row.student.id == earlier.student.id) {
            // Without the roster, the download alone knows less of them.
            Some(redone) if args.roster.is_none() => redone.student = earlier.student,
            Some(_) => {}
            None => manifest.students.push(earlier),
        }
    }
    manifest.students.sort_by(|a, b| a.student.id.cmp(&b.student.id));
    if !args.student.is_empty() {
        manifest.left_out =
            ids(download).into_iter().filter(|id| manifest.row(id).is_none()).map(String::from).collect();
    }
    publish(&folder, manifest, args.format)
}

/// The earlier run's rows, if only some students are to be redone.
fn kept_rows(args: &Args, plan: &Manifest, earlier: Option<&Manifest>) -> Result<Vec<Row>> {
    let Some(earlier) = earlier else { return Ok(Vec::new()) };
    if plan.share.is_some() && earlier.share.is_none() {
        bail!(
            "{} holds a whole class's results, which one shard would replace. Give each shard its own --out",
            args.out.display()
        );
    }
    if args.student.is_empty() {
        return Ok(Vec::new());
    }
    if earlier.run.exercises != plan.run.exercises || earlier.seed != plan.seed {
        bail!(
            "the exercise or the seed is not what the rest of the class in {} was graded with. Use the same, or leave out --student to regrade everyone",
            args.out.display()
        );
    }
    Ok(earlier.students.clone())
}

fn with_progress(class: &Class, submissions: &[&Submission]) -> Result<Vec<Row>> {
    let began = Instant::now();
    let bar = ProgressBar::new(submissions.len() as u64);
    bar.set_style(ProgressStyle::with_template("Grading {bar:30} {pos}/{len}, about {eta} left")?);
    let mut unchanged = 0;
    let rows = class.grade(submissions, |Event::Graded { reused }| {
        unchanged += usize::from(reused);
        bar.inc(1);
    });
    bar.finish_and_clear();
    let rows = rows?;
    let unchanged_note =
        if unchanged > 0 { format!("; {unchanged} unchanged and not run again") } else { String::new() };
    warn(&format!(
        "Graded {} in {:.1} s{unchanged_note}.",
        text::count(rows.len() - unchanged, "student"),
        began.elapsed().as_secs_f64()
    ));
    Ok(rows)
}
