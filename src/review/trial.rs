//! "Try a fix": grades an edited copy of a submission, and stores nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use similar::TextDiff;

use super::desk::Desk;
use crate::course::{Assignment, Choices};
use crate::grading::{self, Grader, Options};
use crate::intake::Files;
use crate::language::{Start, Toolchains};
use crate::model::{FileBytes, Record, Run, SandboxLevel, Student};
use crate::store::{KeptFiles, Manifest, Origin};
use crate::{report, sandbox, text};

/// What the command line says about running programs.
pub struct Trials {
    pub exercise: Option<String>,
    pub choices: Choices,
    pub no_sandbox: bool,
}

#[derive(Deserialize)]
pub struct Request {
    stem: String,
    exercise: usize,
    version: String,
    /// The new text of each edited file, by its path.
    files: BTreeMap<String, String>,
}

/// All that a trial needs of the desk, which is free for other requests while the program runs.
pub struct Trial {
    folder: PathBuf,
    run: Run,
    seed: String,
    origin: Origin,
    student: Student,
    exercise: usize,
    files: Vec<FileBytes>,
    diff: String,
}

#[derive(Serialize)]
pub struct TrialResult {
    /// For the cases alone.
    score: Option<f64>,
    max_score: f64,
    feedback: String,
    diff: String,
}

impl Trial {
    pub fn new(desk: &Desk, request: Request) -> Result<Self> {
        let Request { stem, exercise, version, files: mut edited } = request;
        let student = desk.student_at(&stem, exercise, &version)?;
        let zip = desk.results.handed_in(student, exercise);
        let zip = zip.context("the results hold no copy of this work. Run `gradewright grade` again")?;
        let (mut files, mut diff) = (KeptFiles::open(&zip)?.graded()?, String::new());
        for file in &mut files {
            if let Some(after) = edited.remove(&file.path) {
                diff += &difference(&file.path, &text::decode(&file.bytes), &after);
                file.bytes = after.into_bytes();
            }
        }
        if let Some(path) = edited.keys().next() {
            bail!("{} is not among the files that were graded", text::clip(path, 200));
        }
        let manifest = &desk.results.manifest;
        Ok(Self {
            folder: desk.folder.clone(),
            run: manifest.run.clone(),
            seed: manifest.seed.clone(),
            origin: manifest.origin.clone().unwrap_or_default(),
            student: manifest.students[student].student.clone(),
            exercise,
            files,
            diff,
        })
    }
}

fn difference(path: &str, before: &str, after: &str) -> String {
    let [before, after] = [before, after].map(|text| format!("{}\n", text.trim_end_matches('\n')));
    let diff = TextDiff::configure().timeout(Duration::from_secs(2)).diff_lines(&before, &after);
    diff.unified_diff().context_radius(1).header(path, path).to_string()
}

impl Trials {
    pub fn run(&self, trial: Trial) -> Result<TrialResult> {
        let mut assignment = self.assignment(&trial)?;
        let private = assignment.folders().chain(trial.origin.private.iter().map(Path::new));
        let hidden = private.chain([trial.folder.as_path()]).filter_map(|path| path.canonicalize().ok());
        let toolchains = Toolchains::new(self.level()?, hidden.collect());
        let tried = assignment.exercises.remove(trial.exercise);
        assignment.exercises.insert(trial.exercise, grading::complete(tried, &toolchains)?);

        let exercises: Vec<_> = assignment.exercises.iter().collect();
        let handed_in = Files { files: trial.files, ..Files::default() };
        let files = grading::files_by_exercise(Ok(handed_in), &exercises).swap_remove(trial.exercise);
        let options = Options { start: Start::Warm, shrink: false, slips: false };
        let grader = Grader::new(exercises[trial.exercise], &toolchains, options);
        let mut record = grader.worker().grade_handed_in(&trial.student, &files);
        record.score = record.score.map(|score| Record::rounded(score, record.max_score));
        Ok(TrialResult {
            score: record.score,
            max_score: record.max_score,
            feedback: report::feedback_text(&trial.run, &[record]),
            diff: trial.diff,
        })
    }

    /// The assignment as the class was graded with it. Any other would give a score that means nothing.
    fn assignment(&self, Trial { origin, run, seed, .. }: &Trial) -> Result<Assignment> {
        const ADVICE: &str = "Start `gradewright review` with --exercise and the exercise's folder";
        let typed = self.exercise.as_ref().unwrap_or(&origin.exercise);
        if typed.is_empty() || !Assignment::exists(typed) {
            bail!("the exercise is not where it was when the class was graded. {ADVICE}");
        }
        let set = [&origin.set[..], &self.choices.set].concat();
        let assignment = Assignment::load(typed, &Choices { set, seed: self.choices.seed.clone() })?;
        let fingerprints = assignment.fingerprints();
        if !fingerprints.iter().map(|it| &it.exercise).eq(run.exercises.iter().map(|it| &it.fingerprint)) {
            bail!("{typed} has changed since the class was graded. Run `gradewright grade` again");
        }
        if Manifest::seed_digest(&fingerprints) != *seed {
            bail!("the class was graded with another seed. Give `gradewright review` the same --seed");
        }
        Ok(assignment)
    }

    fn level(&self) -> Result<SandboxLevel> {
        if self.no_sandbox {
            return Ok(SandboxLevel::None);
        }
        let available = sandbox::available()?;
        if available.level == SandboxLevel::None {
            bail!(
                "there is no sandbox here ({}), so the program could read and change all that you can. To \
                 accept that, start `gradewright review` with --no-sandbox",
                available.why.trim_end_matches('.')
            );
        }
        Ok(available.level)
    }
}
