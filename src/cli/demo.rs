//! `demo`: grades a bundled class.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::shared::{Running, warn};
use super::{Exit, grade};
use crate::course::{Assignment, Choices};
use crate::exercise::embedded;
use crate::language::Toolchains;
use crate::model::Language;
use crate::report::Format;
use crate::store::Claim;
use crate::{files, text};

/// Grade a bundled sample class, in the languages that are installed
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gradewright demo --out demo-results")]
pub struct Args {
    /// The folder for the results and the report [default: one among your temporary files]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Result<Exit> {
    let class = tempfile::tempdir()?;
    let out = match args.out {
        Some(out) => out,
        None => tempfile::Builder::new().prefix("gradewright-demo-").tempdir()?.keep(),
    };
    let args = grade::Args {
        exercise: "maze".to_owned(),
        submissions: class.path().to_owned(),
        out,
        format: args.format,
        choices: args.choices,
        running: args.running,
        ..Default::default()
    };
    let mut assignment = Assignment::load(&args.exercise, &args.choices)?;
    let folder = Claim::new(&args.out)?;
    let toolchains = args.toolchains(&assignment)?;
    write_class(class.path(), &toolchains)?;
    let download = args.download(&mut assignment)?;
    grade::grade(&args, assignment, &download, &folder, &toolchains)
}

/// Writes out the sample students whose language is installed.
fn write_class(folder: &Path, toolchains: &Toolchains) -> Result<()> {
    let missing: Vec<Language> =
        Language::ALL.into_iter().filter(|&language| toolchains.toolchain(language).is_err()).collect();
    if !missing.is_empty() {
        let names = text::list(missing.iter().map(|language| language.title()), "and");
        warn(&format!(
            "Leaving out the students who wrote in {names}. `gradewright doctor` says what to install."
        ));
    }
    for (path, bytes) in embedded("demo-class").all() {
        if Language::of_file(path).is_some_and(|language| !missing.contains(&language)) {
            files::write(&folder.join(path), bytes)?;
        }
    }
    Ok(())
}
