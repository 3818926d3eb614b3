//! `check`: one student's own work.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::shared::{self, Running, print};
use super::{Exit, judge, watch};
use crate::course::{Assignment, Choices};
use crate::exercise::{Exercise, builtin_names};
use crate::grading::{self, Grader, Options};
use crate::intake::{Files, Refusal};
use crate::language::Toolchains;
use crate::model::{Case, Checked, Record, Run, Status, Student};
use crate::report::{self, Format, Occasion};
use crate::text;
use crate::text::quoted;

/// Check your own work, as the instructor's run will
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gradewright check maze findpath.py
  gradewright check maze --watch
  gradewright check          in a folder made by `new` or from a handout")]
pub struct Args {
    /// A built-in exercise, or a folder with an exercise.toml or assignment.toml
    exercise: Option<String>,
    /// Your file, folder or archive [default: .]
    path: Option<PathBuf>,
    /// Run only this case, and show all of it
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Judge your program on an input of your own
    #[arg(long, value_name = "FILE", conflicts_with = "case")]
    input: Option<PathBuf>,
    /// Check again each time that you save
    #[arg(long)]
    watch: bool,
    /// Do not look for a smaller input that fails the same way
    #[arg(long)]
    no_shrink: bool,
    #[arg(long, hide = true, overrides_with = "no_shrink")]
    shrink: bool,
    /// Show the inputs and outputs of hidden cases too
    #[arg(long)]
    reveal_hidden: bool,
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    running: Running,
}

pub fn run(args: Args) -> Result<Exit> {
    let (exercise, path) = args.target()?;
    let mut assignment = Assignment::load(&exercise, &args.choices)?;
    let toolchains = args.running.toolchains(&assignment, &[])?;
    shared::complete(&mut assignment, &toolchains)?;
    let graders = args.graders(&assignment, &toolchains)?;
    let check = Check {
        args: &args,
        path: &path,
        graders: &graders,
        run: assignment.run(&assignment.fingerprints(), toolchains.level, args.reveal_hidden),
    };
    if args.watch {
        return watch::on_each_save(&path, args.format == Format::Text, |files| check.once(files));
    }
    check.once(crate::submission::files_at(&path)?)
}

/// Inside a handout, `maze` means the course's maze, whose settings may differ from the built-in's.
fn course_version(typed: &str) -> Option<String> {
    if Path::new(typed).join("exercise.toml").is_file() {
        return None;
    }
    let handout =
        Assignment::load(Assignment::of_handout(".".as_ref())?.to_str()?, &Choices::default()).ok()?;
    let mut named = handout
        .exercises
        .into_iter()
        .filter(|exercise| exercise.task.keywords.contains(&typed.to_lowercase()));
    let (exercise, None) = (named.next()?, named.next()) else { return None };
    let folder = exercise.path.as_ref()?.display().to_string();
    if Some(&exercise.name) != exercise.base.as_ref() || !exercise.has_builtin_task() {
        shared::warn(&format!("Using the course's settings, from {folder}."));
    }
    Some(folder)
}

impl Args {
    /// The exercise and the path, where one or both may be left out.
    fn target(&self) -> Result<(String, PathBuf)> {
        let of_handout =
            |path: &Path| Some((Assignment::of_handout(path)?.display().to_string(), path.to_owned()));
        let builtins = text::list(builtin_names(), "or");
        let Some(exercise) = &self.exercise else {
            let Some(found) = of_handout(".".as_ref()) else {
                bail!(
                    "which exercise? Name it, as in `gradewright check maze`. The built-in ones are {builtins}"
                );
            };
            return Ok(found);
        };
        if let Some(course) = course_version(exercise) {
            return Ok((course, self.path.clone().unwrap_or_else(|| ".".into())));
        }
        let as_path = Path::new(exercise);
        if self.path.is_none() && as_path.exists() && !Assignment::is_instructors(exercise) {
            if let Some(found) = of_handout(as_path) {
                return Ok(found);
            }
            let lower = exercise.to_lowercase();
            let guess = builtin_names()
                .into_iter()
                .find(|name| lower.contains(name.as_str()))
                .unwrap_or_else(|| "maze".to_owned());
            bail!(
                "{exercise} is not an exercise. Name the exercise first, as in `gradewright check {guess} {}`. The built-in ones are {builtins}",
                quoted(exercise)
            );
        }
        let path = self.path.clone().unwrap_or_else(|| ".".into());
        shared::refuse_swapped("check", exercise, &path)?;
        Ok((exercise.clone(), path))
    }

    fn graders<'a>(&self, assignment: &'a Assignment, toolchains: &'a Toolchains) -> Result<Vec<Grader<'a>>> {
        let options = Options { start: self.running.start(), shrink: !self.no_shrink };
        let exercises = &assignment.exercises;
        if self.input.is_some() && exercises.len() > 1 {
            bail!("--input is for one exercise, and {} has several. Name one of them", assignment.title);
        }
        let is_known = |case: &&Case| !case.hidden || self.reveal_hidden;
        let wanted = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
        let named = |exercise: &'a Exercise, name: &str| {
            exercise.cases.iter().filter(is_known).find(|case| wanted(&case.name) == wanted(name))
        };
        if let Some(name) = self
            .case
            .as_deref()
            .filter(|name| exercises.iter().all(|exercise| named(exercise, name).is_none()))
        {
            let names: Vec<&str> = exercises
                .iter()
                .flat_map(|exercise| exercise.cases.iter().filter(is_known))
                .map(|case| case.name.as_str())
                .collect();
            bail!("{}", text::unknown("case", name, &names));
        }
        let grader = |exercise: &'a Exercise| {
            let grader = Grader::new(exercise, toolchains, options);
            Ok(match (&self.case, &self.input) {
                (Some(name), _) => grader.only(named(exercise, name).cloned().into_iter().collect()),
                (None, Some(file)) => grader.only(vec![judge::own_case(exercise, file, toolchains)?]),
                (None, None) => grader,
            })
        };
        exercises.iter().map(grader).collect()
    }

    /// This command as it would be typed again. A secret seed stays out of logs.
    fn rerun(&self) -> String {
        if self.input.is_some() {
            return String::new();
        }
        let mut words = vec!["gradewright".to_owned(), "check".to_owned()];
        words.extend(self.exercise.clone());
        words.extend(self.path.iter().map(|path| path.display().to_string()));
        words.extend(
            self.choices
                .set
                .iter()
                .filter(|flag| !flag.trim_start().starts_with("seed"))
                .flat_map(|flag| ["--set".to_owned(), flag.clone()]),
        );
        words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
    }
}

struct Check<'a> {
    args: &'a Args,
    path: &'a Path,
    graders: &'a [Grader<'a>],
    run: Run,
}

impl Check<'_> {
    fn once(&self, files: Result<Files, Refusal>) -> Result<Exit> {
        let whole = std::path::absolute(self.path)?;
        let id = if self.path.is_dir() { whole.file_name() } else { whole.file_stem() };
        let student =
            Student { id: id.unwrap_or("you".as_ref()).to_string_lossy().into_owned(), ..Student::default() };
        let exercises: Vec<_> = self.graders.iter().map(|grader| grader.exercise).collect();
        let asked = grading::files_by_exercise(files, &exercises)
            .into_iter()
            .zip(self.graders)
            .filter(|(_, grader)| !grader.cases().is_empty());
        let mut records: Vec<Record> = Vec::new();
        for (exercise_files, grader) in asked {
            let mut record = grader.worker().grade_handed_in(&student, &exercise_files);
            record.score = record.score.map(|score| Record::rounded(score, record.max_score));
            if self.graders.len() == 1 && record.score == Some(0.0) {
                record
                    .notes
                    .extend(grading::other_exercise(&exercise_files.files, grader.exercise).map(|other| {
                    format!(
                        "This looks like a solution to {other}. Did you mean `gradewright check {other} {}`?",
                        quoted(&self.path.display().to_string())
                    )
                }));
            }
            records.push(if self.args.reveal_hidden { record } else { record.without_hidden_details() });
        }
        let exit = if records.iter().any(Record::awaits_mark)
            || records.iter().all(|record| record.status == Status::Missing)
        {
            Exit::NotJudged
        } else if records.iter().all(Record::has_full_marks) {
            Exit::Success
        } else {
            Exit::MarksLost
        };
        let base = if self.path.is_dir() { self.path } else { self.path.parent().unwrap_or("".as_ref()) };
        let checked = Checked { run: self.run.clone(), records };
        print(|out| {
            report::print(
                self.args.format,
                &checked,
                &Occasion::Check { rerun: &self.args.rerun(), base },
                out,
            )
        })?;
        Ok(exit)
    }
}
