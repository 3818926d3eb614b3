//! `init`: starts an exercise.

use std::path::PathBuf;

use anyhow::{Result, anyhow, bail};

use super::Exit;
use super::schema::Subject;
use super::shared::print_line;
use crate::exercise::{builtin_called, builtin_names, skeleton};
use crate::model::{Digest, FileBytes};
use crate::text::quoted;
use crate::{files, text};

/// Start your own exercise, from a built-in one or from nothing
#[derive(clap::Args)]
#[command(override_usage = "gradewright init [EXERCISE] DIR")]
#[command(after_help = "Examples:\n  gradewright init maze hw8\n  gradewright init permutations")]
pub struct Args {
    /// The built-in exercise to change, if any, and then the folder to write
    #[arg(required = true, num_args = 1..=2, value_name = "[EXERCISE] DIR")]
    names: Vec<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = PathBuf::from(args.names.last().cloned().unwrap_or_default());
    let mut made = match &args.names[..] {
        [base, _] => {
            let base = builtin_called(base)
                .ok_or_else(|| anyhow!(text::unknown("built-in exercise", base, &builtin_names())))?;
            skeleton::extending(&base, &secret()?)
        }
        [name] if builtin_called(name).is_some() => {
            bail!(
                "{name} is a built-in exercise. To change it, also name a folder, as in `gradewright init {name} hw8`. For a new exercise in a folder of that name, write ./{name}"
            );
        }
        _ => skeleton::new_exercise(),
    };
    made.push(FileBytes {
        path: "exercise.schema.json".to_owned(),
        bytes: format!("{}\n", Subject::Exercise.schema()).into(),
    });
    if let Some(path) =
        made.iter().map(|file| folder.join(&file.path)).find(|path| path.symlink_metadata().is_ok())
    {
        bail!("{} already exists, and is never written over. Name another folder", path.display());
    }
    for file in &made {
        files::write(&folder.join(&file.path), &file.bytes)?;
        print_line(&format!("Wrote {}", folder.join(&file.path).display()))?;
    }
    let folder = quoted(&folder.display().to_string());
    print_line(&format!(
        "\nEdit it and add your own inputs to its fixtures folder, then:\n  gradewright verify {folder} --write\n  gradewright export handout {folder} --out handout"
    ))?;
    Ok(Exit::Success)
}

fn secret() -> Result<String> {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("cannot make a secret seed: {error}"))?;
    Ok(Digest::new().add(bytes).finish())
}
