//! `demo`: grades a bundled class.

use std::path::PathBuf;

use anyhow::Result;

use super::shared::{Running, Settings, warn};
use super::{Exit, grade};
use crate::exercise::embedded;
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
    settings: Settings,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Result<Exit> {
    let exercise = "maze";
    let assignment = args.settings.read(exercise)?;
    let toolchains = args.running.toolchains(&assignment, &[])?;
    let missing: Vec<Language> =
        Language::ALL.into_iter().filter(|&language| toolchains.toolchain(language).is_err()).collect();
    if !missing.is_empty() {
        let names = text::list(missing.iter().map(|language| language.title()), "and");
        warn(&format!(
            "Leaving out the students who wrote in {names}. `gradewright doctor` says what to install."
        ));
    }
    let class = tempfile::tempdir()?;
    for (path, bytes) in embedded("demo-class").all() {
        if Language::of_file(path).is_some_and(|language| !missing.contains(&language)) {
            files::write(&class.path().join(path), bytes)?;
        }
    }
    let out = match args.out {
        Some(out) => out,
        None => tempfile::Builder::new().prefix("gradewright-demo-").tempdir()?.keep(),
    };
    let (submissions, exercise) = (class.path().to_owned(), exercise.to_owned());
    let args = grade::Args {
        exercise,
        submissions,
        out,
        format: args.format,
        settings: args.settings,
        running: args.running,
        ..Default::default()
    };
    let download = args.download(&assignment)?;
    grade::grade(&args, assignment, &download, Claim::new(&args.out)?)
}
