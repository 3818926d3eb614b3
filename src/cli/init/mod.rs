//! `init`: starts an exercise.

mod learn;

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::Exit;
use super::schema::Subject;
use super::shared::{Running, print_line};
use crate::exercise::{builtin_called, builtin_names, skeleton};
use crate::model::{Digest, FileBytes};
use crate::text::quoted;
use crate::{files, text};

/// Start your own exercise, from a built-in one or from nothing
#[derive(clap::Args)]
#[command(override_usage = "gradewright init [EXERCISE] DIR [--from PATH]")]
#[command(
    after_help = "Examples:\n  gradewright init maze hw8 --from submissions\n  gradewright init maze hw8\n  \
        gradewright init permutations"
)]
pub struct Args {
    /// The built-in exercise to change, if any, and then the folder to write
    #[arg(required = true, num_args = 1..=2, value_name = "[EXERCISE] DIR")]
    names: Vec<String>,
    /// Learn how your course calls the code from your own solution, or from a class's folder or LMS download
    #[arg(long, value_name = "PATH")]
    from: Option<PathBuf>,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = PathBuf::from(args.names.last().cloned().unwrap_or_default());
    let settings = folder.join("exercise.toml");
    let mut account = None;
    let mut made = match &args.names[..] {
        [base, _] => {
            let base = builtin_called(base)
                .ok_or_else(|| anyhow!(text::unknown("built-in exercise", base, &builtin_names())))?;
            refuse_existing([settings])?;
            let learnt =
                args.from.as_ref().map(|path| learn::learn(&base, path, &args.running)).transpose()?;
            let made = skeleton::extending(&base, &secret()?, learnt.as_ref().map(|it| it.settings.as_str()));
            account = learnt.map(|learnt| learnt.account);
            made
        }
        _ if args.from.is_some() => {
            bail!("--from needs the puzzle too, as in `gradewright init maze hw8 --from submissions`")
        }
        [name] if builtin_called(name).is_some() => {
            bail!(
                "{name} is a built-in exercise. To change it, also name a folder, as in \
                 `gradewright init {name} hw8`. For a new exercise in a folder of that name, write ./{name}"
            );
        }
        _ => skeleton::new_exercise(),
    };
    made.push(FileBytes {
        path: "exercise.schema.json".to_owned(),
        bytes: format!("{}\n", Subject::Exercise.schema()).into(),
    });
    refuse_existing(made.iter().map(|file| folder.join(&file.path)))?;
    account.iter().try_for_each(|account| print_line(&format!("{account}\n")))?;
    for file in &made {
        files::write(&folder.join(&file.path), &file.bytes)?;
        print_line(&format!("Wrote {}", folder.join(&file.path).display()))?;
    }
    let folder = quoted(&folder.display().to_string());
    print_line(&format!(
        "\nEdit it and add your own inputs to its fixtures folder, then:\n  \
         gradewright verify {folder} --write\n  gradewright export handout {folder} --out handout"
    ))?;
    Ok(Exit::Success)
}

fn refuse_existing(paths: impl IntoIterator<Item = PathBuf>) -> Result<()> {
    match paths.into_iter().find(|path| path.symlink_metadata().is_ok()) {
        Some(path) => {
            bail!("{} already exists, and is never written over. Name another folder", path.display())
        }
        None => Ok(()),
    }
}

fn secret() -> Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot make a secret seed: {error}"))?;
    Ok(Digest::new().add(bytes).finish())
}
