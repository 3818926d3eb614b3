//! `new`: a starter file and the statement.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::Exit;
use super::shared::{Running, print_line};
use crate::course::{Assignment, Choices, HANDOUT_FOLDER};
use crate::model::{FileBytes, Form, Language};
use crate::text::quoted;
use crate::{files, text};

/// Start an exercise: write a starter file and the task's statement
#[derive(clap::Args)]
#[command(after_help = "Example:\n  gradewright new maze --lang java my-maze")]
pub struct Args {
    /// A built-in exercise, or a folder with an exercise.toml or assignment.toml
    exercise: String,
    /// The folder to write to. Nothing in it is written over
    #[arg(default_value = ".")]
    dir: PathBuf,
    /// python, java, c, cpp, rust, javascript or matlab [default: the only one allowed]
    #[arg(long, value_name = "LANG", value_parser = language)]
    lang: Option<Language>,
    /// program, or function for the bare function alone
    #[arg(long, value_parser = form)]
    form: Option<Form>,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten, next_help_heading = "For the exercise's own programs")]
    running: Running,
}

pub fn language(typed: &str) -> Result<Language, String> {
    Language::named(typed).ok_or_else(|| format!("use {}", text::list(Language::ALL.map(Language::id), "or")))
}

fn form(typed: &str) -> Result<Form, String> {
    serde_json::from_value(typed.to_lowercase().into()).map_err(|_| "use program or function".to_owned())
}

pub fn run(args: Args) -> Result<Exit> {
    let assignment = args.running.load(&args.exercise, &args.choices)?;
    assignment.refuse_if_all_hidden()?;
    let language = args.lang.map_or_else(|| only_language(&assignment), Ok)?;
    let (starters, statements) = starters(&assignment, language, args.form)?;
    let is_provided =
        |file: &FileBytes| assignment.exercises.iter().any(|exercise| exercise.task.provided.contains(file));
    let exists = |file: &FileBytes| args.dir.join(&file.path).symlink_metadata().is_ok();
    if let Some(file) = starters.iter().find(|file| exists(file) && !is_provided(file)) {
        bail!(
            "{} already exists, and your work is never written over. Name another folder after the exercise, \
             or move that file away",
            args.dir.join(&file.path).display()
        );
    }
    for file in starters.iter().chain(&statements).filter(|file| !exists(file)) {
        files::write(&args.dir.join(&file.path), &file.bytes)?;
        print_line(&format!(
            "Wrote {}",
            args.dir.join(&file.path).display().to_string().trim_start_matches("./")
        ))?;
    }

    let kept = args.dir.join(HANDOUT_FOLDER);
    let handout = assignment.handout();
    if !kept.exists() {
        handout.iter().try_for_each(|file| files::write(&kept.join(&file.path), &file.bytes))?;
    }
    // The folder may have been made for another exercise.
    let knows =
        handout.iter().all(|file| files::read(&kept.join(&file.path)).is_ok_and(|bytes| bytes == file.bytes));
    let folder = quoted(&args.dir.display().to_string());
    let command = match knows {
        true if folder == "." => "gradewright check".to_owned(),
        true => format!("cd {folder}\n  gradewright check"),
        false => format!("gradewright check {} {folder}", quoted(&args.exercise)),
    };
    print_line(&format!("\nFill in the parts marked TODO, then check your work:\n  {command}"))?;
    Ok(Exit::Success)
}

fn only_language(assignment: &Assignment) -> Result<Language> {
    let mut allowed = Language::ALL.to_vec();
    allowed.retain(|language| assignment.exercises.iter().any(|it| it.task.languages.contains(language)));
    match allowed[..] {
        [only] => Ok(only),
        _ => bail!("choose a language with --lang {}", text::list(allowed.iter().map(|it| it.id()), "or")),
    }
}

/// The starters, and the statements. Several exercises get a folder each.
fn starters(
    assignment: &Assignment,
    language: Language,
    form: Option<Form>,
) -> Result<(Vec<FileBytes>, Vec<FileBytes>)> {
    let (mut starters, mut statements) = (Vec::new(), Vec::new());
    for exercise in &assignment.exercises {
        let (name, task) = (&exercise.name, &exercise.task);
        if !task.languages.contains(&language) {
            bail!(
                "{name} cannot be written in {}. Use --lang {}",
                language.title(),
                text::list(task.languages.iter().map(|one| one.id()), "or")
            );
        }
        if form.zip(task.form).is_some_and(|(asked, required)| asked != required) {
            bail!("{name} does not take that form of submission. Leave out --form");
        }
        let starter = exercise.starter(language, form.unwrap_or_else(|| exercise.usual_form(language)));
        let starter = starter.with_context(|| {
            format!(
                "{name} has no such starter in {}. Read the task with `gradewright show`, and start \
                 from an empty file",
                language.title()
            )
        })?;
        let folder = if assignment.exercises.len() > 1 { format!("{name}/") } else { String::new() };
        starters.extend(
            starter.into_iter().map(|file| FileBytes { path: format!("{folder}{}", file.path), ..file }),
        );
        statements.push(FileBytes { path: format!("{folder}{name}.md"), bytes: exercise.statement().into() });
    }
    Ok((starters, statements))
}
