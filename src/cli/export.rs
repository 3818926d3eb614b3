//! `export`: an exercise as students, a CI pipeline or Gradescope need it.

mod binary;
mod bundle;
mod handout;
mod hosts;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::Exit;
use super::shared::{Running, print_line, warn};
use crate::course::{Assignment, Choices};
use crate::model::Language;
use crate::text::count;
use hosts::Installer;

/// Write a handout, a CI pipeline or a Gradescope autograder
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gradewright export handout maze --lang java --out maze-handout
  gradewright export github hw8 --out template-repository
  gradewright export gradescope hw8 --out autograder.zip")]
pub struct Args {
    /// What to write
    #[arg(ignore_case = true)]
    target: ExportTarget,
    /// A built-in's name, or a folder with an exercise.toml or assignment.toml
    exercise: String,
    /// The folder to write into, or a file that ends in .zip [default: NAME-TARGET]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// For a handout: the languages to give starters in [default: all that are allowed]
    #[arg(long, value_name = "LANG", value_delimiter = ',', value_parser = super::new::language)]
    lang: Vec<Language>,
    /// A gradewright for x86-64 Linux to put beside the scripts [default: the one that is running]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// A shell command that puts gradewright on the PATH, in place of a binary
    #[arg(long, value_name = "COMMAND", conflicts_with = "binary")]
    install: Option<String>,
    /// Replace files that `export` did not write, or that were changed since
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten, next_help_heading = "For the exercise's own programs")]
    running: Running,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum ExportTarget {
    /// The statement, starters and public cases, for students
    Handout,
    /// A GitHub Actions workflow with a job for each exercise, and an autograder for Classroom 50
    Github,
    /// A GitLab pipeline with a job for each exercise
    Gitlab,
    /// An autograder zip, with the hidden cases
    Gradescope,
}

pub fn run(args: Args) -> Result<Exit> {
    if args.target == ExportTarget::Handout && (args.binary.is_some() || args.install.is_some()) {
        bail!("a handout holds no gradewright. Leave out --binary and --install");
    }
    if args.target != ExportTarget::Handout && !args.lang.is_empty() {
        bail!("--lang chooses a handout's starters. To limit the languages, use --set languages=java,python");
    }
    let assignment = args.running.load(&args.exercise, &args.choices)?;
    if args.target != ExportTarget::Gradescope {
        assignment.refuse_if_all_hidden()?;
    }
    let installer = || match &args.install {
        Some(command) => Ok(Installer::Command(command.clone())),
        None => binary::for_linux(args.binary.as_deref()).map(Installer::Binary),
    };
    let (target, bundle, next) = match args.target {
        ExportTarget::Handout => (
            "handout",
            handout::bundle(&assignment, &args.lang)?,
            "Give it to students. In it, `gradewright check` needs no arguments.",
        ),
        ExportTarget::Github => (
            "github",
            hosts::github(&assignment, installer()?),
            "Commit it to the repository that students start from. It holds only the public cases.",
        ),
        ExportTarget::Gitlab => (
            "gitlab",
            hosts::gitlab(&assignment, installer()?),
            "Commit it to the repository that students start from. It holds only the public cases.",
        ),
        ExportTarget::Gradescope => (
            "gradescope",
            hosts::gradescope(&assignment, args.choices.seed.as_deref(), installer()?),
            "Upload it as the assignment's autograder. It holds any hidden cases: keep it from students.",
        ),
    };
    let mut out = args.out.unwrap_or_else(|| format!("{}-{target}", name(&assignment)).into());
    let is_zip = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
    if args.target == ExportTarget::Gradescope && !is_zip(&out) {
        out.push("autograder.zip");
    }
    if is_zip(&out) {
        bundle.write_zip(&out, args.force)?;
    } else {
        refuse_own_folder(&assignment, &out)?;
        bundle.write_folder(&out, args.force)?;
    }
    print_line(&format!("Wrote {} to {}\n{next}", count(bundle.len(), "file"), out.display()))?;
    Ok(Exit::Success)
}

fn name(assignment: &Assignment) -> String {
    let folder = assignment.path.as_ref().and_then(|path| path.canonicalize().ok());
    let folder = folder.and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned()));
    folder.unwrap_or_else(|| assignment.exercises[0].name.clone())
}

/// Whoever got that folder would get the hidden cases and the solutions with it.
fn refuse_own_folder(assignment: &Assignment, out: &Path) -> Result<()> {
    let Ok(place) = out.canonicalize() else { return Ok(()) };
    let is_inside = |folder: &&Path| folder.canonicalize().is_ok_and(|folder| folder.starts_with(&place));
    match assignment.folders().find(is_inside) {
        Some(folder) => bail!(
            "--out {} holds the exercise itself ({}), which students must not get. Choose another folder",
            out.display(),
            folder.display()
        ),
        None => Ok(()),
    }
}

fn print_warning(message: &str) {
    warn(&format!("warning: {message}"));
}
