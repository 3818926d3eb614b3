//! `check`: one student's own work.

mod target;

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use self::target::CheckTarget;
use super::shared::{self, Running, print};
use super::{Exit, judge, watch};
use crate::course::{Assignment, Choices};
use crate::exercise::Exercise;
use crate::grading::{self, Grader, IdleWorkers, Options};
use crate::intake::{Files, Refusal};
use crate::language::Toolchains;
use crate::model::{Case, Checked, Outcome, Record, Run, Status, Student};
use crate::report::{self, Format, Origin};
use crate::submission::files_at;
use crate::text;
use crate::text::quoted;

/// Check your own work, as the instructor's run will
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gradewright check maze findpath.py
  gradewright check maze --watch
  gradewright check hanoi towers.py --trace
  gradewright check          in a folder made by `new` or from a handout")]
pub struct Args {
    /// A built-in exercise, or a folder with an exercise.toml or assignment.toml
    exercise: Option<String>,
    /// Your file, folder or archive [default: .]
    path: Option<PathBuf>,
    /// Of an assignment, check only this exercise
    #[arg(long, value_name = "EXERCISE")]
    only: Option<String>,
    /// Run only this case, and show all of it
    #[arg(long, value_name = "NAME")]
    case: Option<String>,
    /// Judge your program on an input of your own
    #[arg(long, value_name = "FILE", conflicts_with = "case")]
    input: Option<PathBuf>,
    /// Draw your function's calls on the smallest failing case, or on the one that you give
    #[arg(long)]
    trace: bool,
    /// Check again each time that you save
    #[arg(long)]
    watch: bool,
    /// Do not look for a smaller input that fails the same way
    #[arg(long)]
    no_shrink: bool,
    #[arg(long, hide = true, overrides_with = "no_shrink")]
    shrink: bool,
    /// Look for one small change that would pass every case, and name its line
    #[arg(long, conflicts_with_all = ["case", "input"])]
    slips: bool,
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
    let target = CheckTarget::new(args.exercise.as_deref(), args.path.as_deref())?;
    let assignment = Assignment::load(&target.exercise, &args.choices)?;
    let toolchains = args.running.toolchains(&assignment, &[])?;
    let assignment = shared::complete(assignment, &toolchains)?;
    let only =
        args.only.as_ref().or(target.only.as_ref()).map(|name| assignment.exercise(name)).transpose()?;
    let graders = args.graders(&assignment, only, &toolchains)?;
    let check = Check {
        args: &args,
        path: &target.path,
        assignment: &assignment,
        graders: &graders,
        run: assignment.run(&assignment.fingerprints(), toolchains.level, args.reveal_hidden),
    };
    if args.watch {
        return watch::on_each_save(&target.path, |files| check.once(files));
    }
    check.once(files_at(&target.path)?)
}

impl Args {
    /// One for each exercise. Those that are not asked for have no cases, but still claim their own files.
    fn graders<'a>(
        &self,
        assignment: &'a Assignment,
        only: Option<&'a Exercise>,
        toolchains: &'a Toolchains,
    ) -> Result<Vec<Grader<'a>>> {
        let options = Options { start: self.running.start(), shrink: !self.no_shrink, slips: self.slips };
        let is_asked = |exercise: &Exercise| only.is_none_or(|only| only.name == exercise.name);
        let asked: Vec<&Exercise> =
            assignment.exercises.iter().filter(|exercise| is_asked(exercise)).collect();
        if self.input.is_some() && asked.len() > 1 {
            bail!("--input is for one exercise, and {} has several. Name one with --only", assignment.title);
        }
        let is_known = |case: &&Case| !case.hidden || self.reveal_hidden;
        let plain = |name: &str| name.to_lowercase().replace([' ', '_'], "-");
        let named = |exercise: &'a Exercise, name: &str| {
            exercise.cases.iter().filter(is_known).find(|case| plain(&case.name) == plain(name))
        };
        if let Some(name) = &self.case
            && asked.iter().all(|exercise| named(exercise, name).is_none())
        {
            let cases = asked.iter().flat_map(|exercise| &exercise.cases).filter(is_known);
            let names: Vec<&str> = cases.map(|case| case.name.as_str()).collect();
            bail!("{}", text::unknown("case", name, &names));
        }
        let grader = |exercise: &'a Exercise| {
            let mut grader = Grader::new(exercise, toolchains, options);
            grader.lists_calls = self.trace;
            grader.on_hang = (self.format == Format::Text && self.case.is_none() && self.input.is_none())
                .then_some(show_hang);
            Ok(match (&self.case, &self.input) {
                _ if !is_asked(exercise) => grader.only(Vec::new()),
                (Some(name), _) => grader.only(named(exercise, name).cloned().into_iter().collect()),
                (None, Some(file)) => grader.only(vec![judge::own_case(exercise, file, toolchains)?]),
                (None, None) => grader,
            })
        };
        assignment.exercises.iter().map(grader).collect()
    }

    /// This command as it would be typed again. A secret seed stays out of logs.
    fn rerun(&self) -> String {
        if self.input.is_some() {
            return String::new();
        }
        let mut words = vec!["gradewright".to_owned(), "check".to_owned()];
        words.extend(self.exercise.clone());
        words.extend(self.path.iter().map(|path| path.display().to_string()));
        words.extend(self.only.iter().map(|name| format!("--only={name}")));
        words.extend(self.choices.without_seed().flat_map(|flag| ["--set".to_owned(), flag.clone()]));
        words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
    }
}

/// Said at once, so that a student need not wait for the other cases to learn of it.
fn show_hang(exercise: &Exercise, case: &Case, outcome: &Outcome) {
    let name = if case.hidden { "a hidden case".to_owned() } else { format!("the case {}", case.name) };
    let what = crate::judge::failure(outcome, exercise.task.limits);
    shared::warn(&format!("So far: on {name}, your program {what}. Still checking…"));
}

struct Check<'a> {
    args: &'a Args,
    path: &'a Path,
    assignment: &'a Assignment,
    graders: &'a [Grader<'a>],
    run: Run,
}

impl Check<'_> {
    fn once(&self, files: Result<Files, Refusal>) -> Result<Exit> {
        let whole = if self.path.ends_with("..") {
            self.path.canonicalize()?
        } else {
            std::path::absolute(self.path)?
        };
        let id = if self.path.is_dir() { whole.file_name() } else { whole.file_stem() };
        let student =
            Student { id: id.unwrap_or("you".as_ref()).to_string_lossy().into_owned(), ..Student::default() };
        let exercises: Vec<_> = self.graders.iter().map(|grader| grader.exercise).collect();
        let asked = grading::files_by_exercise(files, &exercises)
            .into_iter()
            .zip(self.graders)
            .filter(|(_, grader)| !grader.cases().is_empty());
        let idle = IdleWorkers::new(self.args.running.jobs(self.assignment) - 1);
        let mut records: Vec<Record> = Vec::new();
        for (exercise_files, grader) in asked {
            let mut record = grader.worker_beside(idle.clone()).grade_handed_in(&student, &exercise_files);
            record.score = record.score.map(|score| Record::rounded(score, record.max_score));
            if self.graders.len() == 1 && record.score.is_none_or(|score| score == 0.0) {
                record
                    .notes
                    .extend(grading::other_exercise(&exercise_files.files, grader.exercise).map(|other| {
                    format!(
                        "This looks like a solution to {other}. Did you mean `gradewright check {other} {}`?",
                        quoted(&self.path.display().to_string())
                    )
                }));
            }
            records.push(record.for_student(self.args.reveal_hidden));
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
        let is_text = self.args.format == Format::Text;
        if is_text {
            records.sort_by_key(|record| self.assignment.place_of(&record.exercise));
        }
        let window = if is_text && self.args.watch { watch::clear_window()? } else { None };
        let origin = Origin::Check { rerun: &self.args.rerun(), base, window };
        let checked = Checked { run: self.run.clone(), records };
        print(|out| report::print(self.args.format, &checked, &origin, out))?;
        Ok(exit)
    }
}
