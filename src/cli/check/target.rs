//! What `check` is to check, where the exercise, the path or both were left out.
//!
//! A handout keeps its settings in `.gradewright/`, and an assignment's has a folder for each exercise:
//!
//! | In | `gradewright` | Checks |
//! |---|---|---|
//! | `hw8/` | `check` | every exercise |
//! | `hw8/` | `check maze` | the maze, on the files that a whole check would give it |
//! | `hw8/maze/` | `check` | the same |
//! | `hw8/maze/` | `check try2.py` | the maze, on that file |

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::cli::shared::{refuse_swapped, warn};
use crate::course::{Assignment, Choices};
use crate::exercise::builtin_names;
use crate::text::{self, quoted};

pub struct CheckTarget {
    /// For `Assignment::load`.
    pub exercise: String,
    pub path: PathBuf,
    /// The one exercise of that assignment to check.
    pub only: Option<String>,
}

impl CheckTarget {
    pub fn new(exercise: Option<&str>, path: Option<&Path>) -> Result<Self> {
        let here = Path::new(".");
        let builtins = || text::list(builtin_names(), "or");
        let Some(typed) = exercise else {
            let Some(handout) = Handout::around(here) else {
                bail!(
                    "which exercise? Name it, as in `gradewright check maze`. The built-in ones are {}",
                    builtins()
                );
            };
            return Ok(handout.target_at(here));
        };
        if let Some(course) =
            Handout::around(here).and_then(|handout| handout.target_named(typed, path.unwrap_or(here)))
        {
            return Ok(course);
        }
        let as_path = Path::new(typed);
        if path.is_none() && as_path.exists() && !Assignment::is_instructors(typed) {
            if let Some(handout) = Handout::around(as_path) {
                return Ok(handout.target_at(as_path));
            }
            let lower = typed.to_lowercase();
            let guess = builtin_names().into_iter().find(|name| lower.contains(name.as_str()));
            bail!(
                "{typed} is not an exercise. Name the exercise first, as in `gradewright check {} {}`. \
                 The built-in ones are {}",
                guess.as_deref().unwrap_or("maze"),
                quoted(typed),
                builtins()
            );
        }
        let path = path.unwrap_or(here);
        refuse_swapped("check", typed, path)?;
        Ok(Self::of(Path::new(typed), path, None))
    }

    fn of(settings: &Path, path: &Path, only: Option<&str>) -> Self {
        Self {
            exercise: settings.display().to_string(),
            path: path.to_owned(),
            only: only.map(str::to_owned),
        }
    }
}

struct Handout {
    /// Its `.gradewright` folder.
    settings: PathBuf,
}

impl Handout {
    fn around(path: &Path) -> Option<Self> {
        Assignment::of_handout(path).map(|settings| Self { settings })
    }

    /// The names of the folders, and perhaps the file, that lead from the top of the handout to `path`.
    fn steps_to(&self, path: &Path) -> Option<Vec<String>> {
        let (top, path) = (self.settings.parent()?.canonicalize().ok()?, path.canonicalize().ok()?);
        Some(path.strip_prefix(top).ok()?.iter().map(|step| step.to_string_lossy().into_owned()).collect())
    }

    fn has_exercise(&self, name: &str) -> bool {
        self.settings.join(name).join("exercise.toml").is_file()
    }

    fn target_at(&self, path: &Path) -> CheckTarget {
        match self.steps_to(path).unwrap_or_default().first() {
            Some(name) if self.has_exercise(name) => self.target_of(name, path),
            _ => CheckTarget::of(&self.settings, path, None),
        }
    }

    /// Inside a handout, `maze` means the course's maze, whose settings may differ from the built-in's.
    fn target_named(&self, typed: &str, path: &Path) -> Option<CheckTarget> {
        if Path::new(typed).join("exercise.toml").is_file() {
            return None;
        }
        let assignment = Assignment::load(self.settings.to_str()?, &Choices::default()).ok()?;
        let exercise = assignment.exercise(typed).ok()?;
        if Some(&exercise.name) != exercise.base.as_ref() || !exercise.has_builtin_task() {
            warn(&format!("Using the course's settings, from {}.", exercise.path.as_ref()?.display()));
        }
        Some(match assignment.path {
            Some(_) => self.target_of(&exercise.name, path),
            None => CheckTarget::of(&self.settings, path, None),
        })
    }

    /// For one exercise of an assignment.
    fn target_of(&self, name: &str, path: &Path) -> CheckTarget {
        match self.steps_to(path).as_deref() {
            Some([]) => CheckTarget::of(&self.settings, path, Some(name)),
            Some([folder]) if self.has_exercise(folder) => {
                let top = if path == Path::new(".") { "..".into() } else { path.join("..") };
                CheckTarget::of(&self.settings, &top, Some(name))
            }
            _ => CheckTarget::of(&self.settings.join(name), path, None),
        }
    }
}
