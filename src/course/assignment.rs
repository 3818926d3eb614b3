//! What `EXERCISE` on the command line names: one exercise, or an `assignment.toml` with several.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Deadline, DeadlineSettings};
use crate::exercise::{Draft, Exercise, Fingerprint, Layer, builtin_called, builtin_names, owners_of};
use crate::model::{Run, RunExercise, SandboxLevel};
use crate::text;

/// Where a student's folder keeps its exercise, so that a bare `check` knows it.
pub const HANDOUT_FOLDER: &str = ".gradewright";

/// A gradewright assignment: several exercises that are handed in together.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "assignment.toml")]
pub struct AssignmentSettings {
    /// The version of this file's format. 1 if left out.
    #[serde(rename = "version")]
    _version: Option<u32>,
    /// The name in reports. The folder's name if left out.
    title: Option<String>,
    exercises: Vec<Part>,
    deadline: Option<DeadlineSettings>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Part {
    /// A built-in's name, or the path of an exercise's folder from this file.
    #[serde(alias = "name")]
    exercise: String,
    /// Full marks for it, in place of its own `points`.
    points: Option<f64>,
}

// What the command line changes. A doc comment here would become each command's help.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Choices {
    /// Change a setting, such as puzzle.connectivity=8. May be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Generate the random cases from this secret instead of the fixed seed, and hide them
    #[arg(long, value_name = "TEXT")]
    pub seed: Option<String>,
}

impl Choices {
    /// The `--set` flags that may be shown or stored.
    pub fn without_seed(&self) -> impl Iterator<Item = &String> {
        self.set.iter().filter(|flag| !flag.trim_start().starts_with("seed"))
    }
}

pub struct Assignment {
    pub title: String,
    /// Sorted by name.
    pub exercises: Vec<Exercise>,
    /// Their names in the instructor's order.
    order: Vec<String>,
    pub deadline: Deadline,
    /// The folder of its `assignment.toml`; `None` for a lone exercise.
    pub path: Option<PathBuf>,
    /// The `[deadline]` table as it was written.
    pub(super) deadline_table: Option<toml::Value>,
}

/// The folder of the settings that `path` is or holds.
fn settings_folder(path: &Path) -> Option<PathBuf> {
    const FILES: [&str; 2] = ["exercise.toml", "assignment.toml"];
    let parent = path.parent().filter(|_| FILES.iter().any(|file| path.ends_with(file)) && path.is_file());
    let parent = parent.map(|parent| if parent.as_os_str().is_empty() { Path::new(".") } else { parent });
    let places = [parent.unwrap_or(path).to_owned(), path.join(HANDOUT_FOLDER)];
    places.into_iter().find(|folder| FILES.iter().any(|file| folder.join(file).is_file()))
}

/// The folder that `typed` names from `from`. A built-in's name means a folder only if that holds the
/// instructor's own settings, and not if it is a student's folder that was made for that exercise.
fn folder_named(typed: &str, from: &Path) -> Option<PathBuf> {
    settings_folder(&from.join(typed))
        .filter(|folder| builtin_called(typed).is_none() || !folder.ends_with(HANDOUT_FOLDER))
}

fn not_found(typed: &str, from: &Path) -> String {
    if from.join(typed).is_dir() {
        return format!(
            "the folder {typed} has no exercise.toml or assignment.toml. Start one with `gradewright init`, \
             or name a built-in: {}",
            text::list(builtin_names(), "or")
        );
    }
    let aliases = ["findPath", "CountBlobs"];
    match text::nearest(typed, aliases)
        .filter(|_| text::nearest(typed, builtin_names().iter().map(String::as_str)).is_none())
    {
        Some(alias) => text::unknown("exercise", typed, &[alias]),
        None => text::unknown("exercise", typed, &builtin_names()),
    }
}

impl Assignment {
    /// Whether `load` would find something by this name.
    pub fn exists(typed: &str) -> bool {
        builtin_called(typed).is_some() || settings_folder(Path::new(typed)).is_some()
    }

    /// Whether `typed` is a built-in or an instructor's folder, and so not a student's work.
    pub fn is_instructors(typed: &str) -> bool {
        builtin_called(typed).is_some()
            || settings_folder(Path::new(typed))
                .is_some_and(|folder| folder != Path::new(typed).join(HANDOUT_FOLDER))
    }

    /// The handout's settings in `folder` or a folder above it.
    pub fn of_handout(folder: &Path) -> Option<PathBuf> {
        let folder = std::path::absolute(folder).ok()?;
        folder.ancestors().find_map(|above| settings_folder(&above.join(HANDOUT_FOLDER)))
    }

    /// An exercise with a `generator` or with `unanswered` cases is whole only after `grading::complete`.
    pub fn load(typed: &str, choices: &Choices) -> Result<Self> {
        let flags = choices.set.iter().map(|flag| Layer::of_flag(flag)).collect::<Result<Vec<_>>>()?;
        if let Some((flag, _)) =
            choices.set.iter().zip(&flags).find(|(_, layer)| layer.table.contains_key("extends"))
        {
            bail!("--set {flag}: `extends` can be set only in exercise.toml. Name that exercise instead");
        }
        let draft = match (folder_named(typed, Path::new("")), builtin_called(typed)) {
            (Some(folder), _)
                if folder.join("assignment.toml").is_file() && !typed.ends_with("exercise.toml") =>
            {
                return Self::at(&folder, &flags, choices);
            }
            (Some(folder), _) => Draft::at(&folder)?,
            (None, Some(name)) => Draft::builtin(&name)?,
            (None, None) => bail!("{}", not_found(typed, Path::new(""))),
        };
        let exercise = draft.resolve(flags, choices.seed.clone())?;
        Ok(Self {
            title: exercise.title.clone(),
            order: vec![exercise.name.clone()],
            exercises: vec![exercise],
            deadline: Deadline::default(),
            path: None,
            deadline_table: None,
        })
    }

    fn at(folder: &Path, flags: &[Layer], choices: &Choices) -> Result<Self> {
        let file = folder.join("assignment.toml");
        let (layer, settings) = Layer::of_file::<AssignmentSettings>(
            &file.display().to_string(),
            text::decode(&crate::files::read(&file)?),
        )?;
        if settings.exercises.is_empty() {
            return Err(layer.complain(
                &["exercises"],
                "list at least one exercise, such as exercises = [{ exercise = \"maze\", points = 20 }]",
            ));
        }
        let mut exercises = listed_exercises(folder, &layer, &settings.exercises, flags, choices)?;
        for puzzles in flags.iter().filter_map(puzzles_of_flag) {
            if !exercises.iter().any(|exercise| is_among(exercise.base.as_deref(), puzzles)) {
                let puzzles = text::list(puzzles, "or");
                bail!("a --set puzzle.… is for {puzzles}, which is not in {}. Remove it", file.display());
            }
        }
        let order = exercises.iter().map(|exercise| exercise.name.clone()).collect();
        exercises.sort_by(|a, b| a.name.cmp(&b.name));
        let deadline = settings
            .deadline
            .map(|deadline| deadline.resolve())
            .transpose()
            .map_err(|(key, message)| layer.complain(&["deadline", key], &message))?;
        let folder_name = folder
            .canonicalize()
            .ok()
            .and_then(|folder| Some(folder.file_name()?.to_string_lossy().into_owned()));
        Ok(Self {
            title: settings.title.or(folder_name).unwrap_or_default(),
            exercises,
            order,
            deadline: deadline.unwrap_or_default(),
            path: Some(folder.to_owned()),
            deadline_table: layer.table.get("deadline").cloned(),
        })
    }

    /// The exercises as the instructor listed them.
    pub fn in_order(&self) -> Vec<&Exercise> {
        let mut exercises: Vec<&Exercise> = self.exercises.iter().collect();
        exercises.sort_by_key(|exercise| self.place_of(&exercise.name));
        exercises
    }

    pub fn place_of(&self, exercise: &str) -> Option<usize> {
        self.order.iter().position(|name| name == exercise)
    }

    /// The exercise with this name, or else the only one with this alias.
    pub fn exercise(&self, typed: &str) -> Result<&Exercise> {
        if let Some(exercise) = self.exercises.iter().find(|exercise| exercise.name == typed) {
            return Ok(exercise);
        }
        let alias = typed.to_lowercase();
        let mut named = self.exercises.iter().filter(|exercise| exercise.task.keywords.contains(&alias));
        match (named.next(), named.next()) {
            (Some(exercise), None) => Ok(exercise),
            _ => bail!("{}", text::unknown("exercise", typed, &self.order)),
        }
    }

    /// The exercise, for a command that takes only one.
    pub fn into_only(mut self) -> Result<Exercise> {
        if self.exercises.len() > 1 {
            let folder = |exercise: &Exercise| {
                exercise.path.as_ref().map_or(exercise.name.clone(), |path| path.display().to_string())
            };
            bail!(
                "{} has several exercises. Name one of them: {}",
                self.title,
                text::list(self.exercises.iter().map(folder), "or")
            );
        }
        Ok(self.exercises.remove(0))
    }

    /// One for each exercise. Each reads all of that exercise's files.
    pub fn fingerprints(&self) -> Vec<Fingerprint> {
        self.exercises.iter().map(Exercise::fingerprint).collect()
    }

    /// What all the records of one run share, for work that came in a plain folder.
    pub fn run(&self, fingerprints: &[Fingerprint], sandbox: SandboxLevel, reveal_hidden: bool) -> Run {
        let describe = |(exercise, fingerprint): (&Exercise, &Fingerprint)| RunExercise {
            name: exercise.name.clone(),
            title: exercise.title.clone(),
            points: exercise.points,
            fingerprint: fingerprint.exercise.clone(),
            rubric: exercise.rubric.clone(),
        };
        Run {
            title: self.title.clone(),
            sandbox,
            exercises: self.exercises.iter().zip(fingerprints).map(describe).collect(),
            layout: "plain".to_owned(),
            unassigned: Vec::new(),
            reveal_hidden,
            builtins: self
                .exercises
                .iter()
                .filter_map(|it| Some((it.name.clone(), it.base.clone()?)))
                .collect(),
        }
    }

    /// The instructor's folders, which no submission may read.
    pub fn folders(&self) -> impl Iterator<Item = &Path> {
        self.path
            .iter()
            .chain(self.exercises.iter().filter_map(|exercise| exercise.path.as_ref()))
            .map(PathBuf::as_path)
    }
}

/// In the order of `assignment.toml`, which `layer` holds.
fn listed_exercises(
    folder: &Path,
    layer: &Layer,
    parts: &[Part],
    flags: &[Layer],
    choices: &Choices,
) -> Result<Vec<Exercise>> {
    let flag_sets_points = flags.iter().any(|flag| flag.table.contains_key("points"));
    let mut exercises: Vec<Exercise> = Vec::new();
    for (index, part) in parts.iter().enumerate() {
        let complain =
            |key: &str, message: &str| layer.complain(&["exercises", &index.to_string(), key], message);
        let draft = match (folder_named(&part.exercise, folder), builtin_called(&part.exercise)) {
            (Some(folder), _) => Draft::at(&folder)?,
            (None, Some(name)) => Draft::builtin(&name)?,
            (None, None) => return Err(complain("exercise", &not_found(&part.exercise, folder))),
        };
        let mut own_flags = flags.to_vec();
        own_flags.retain(|flag| puzzles_of_flag(flag).is_none_or(|it| is_among(draft.base.as_deref(), it)));
        let mut exercise = draft.resolve(own_flags, choices.seed.clone())?;
        if !flag_sets_points && let Some(points) = part.points {
            if !(0.01..=1e6).contains(&points) {
                return Err(complain("points", "points must be from 0.01 to 1000000"));
            }
            exercise.points = points;
        }
        let name = &exercise.name;
        if exercises.iter().any(|other| other.name == *name) {
            let message =
                format!("`{name}` is listed twice. Give one of them another `name` in its exercise.toml");
            return Err(complain("exercise", &message));
        }
        exercises.push(exercise);
    }
    Ok(exercises)
}

/// The puzzles that have the setting, if the flag is a `--set puzzle.KEY=VALUE`.
fn puzzles_of_flag(flag: &Layer) -> Option<&'static [&'static str]> {
    let key = flag.table.get("puzzle")?.as_table()?.keys().next()?;
    Some(owners_of(key))
}

fn is_among(base: Option<&str>, puzzles: &[&str]) -> bool {
    base.is_some_and(|base| puzzles.contains(&base))
}
