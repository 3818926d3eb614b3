//! Finding the one small change that would give a submission full marks.
//!
//! `source::slips` offers edits, likeliest first. Each is made in a copy of the code, built, and dropped at
//! the first public case that it fails. One that passes them all is graded like any submission, so the code
//! rules and the hidden cases have their say. The budget counts candidates, so the result does not depend on
//! load.
//!
//! A student is told of the first edit that passes the public cases, so hidden cases show through nothing
//! that they see. The instructor is told of the first that earns full marks. Nearly always the two are the
//! same.

mod screen;

use super::hard_coded;
use super::submission::{Grader, Options, Worker};
use crate::exercise::BrokenRule;
use crate::language::Program;
use crate::model::{FileBytes, Language, Location, Record, Slip, Source, VerdictKind, path};
use crate::source::outline;
use crate::source::slips::{self, Change, Edit, ErrorMessage, Symptoms};
use crate::submission::choose;
use screen::{Screen, Screening};

/// How many edits may be parsed in search of those that are worth a build.
const MOST_PARSES: usize = 1200;
/// What grading a candidate in full takes from the budget.
const COST_OF_GRADING: usize = 6;
/// Code that did not build has not shown its contract. So many candidates get the chance to, by being graded
/// in full although they fail under the exercise's own.
const MOST_UNSCREENED: usize = 2;

/// How many candidates may be built: fewer where a build takes longer.
fn budget(language: Language, builds: bool) -> usize {
    match language {
        Language::Cpp | Language::Rust if !builds => 50,
        _ if !builds => 80,
        Language::Python | Language::JavaScript => 300,
        Language::C => 200,
        Language::Cpp | Language::Rust | Language::Matlab => 100,
        Language::Java => 80,
    }
}

#[derive(Default)]
pub struct FoundSlip {
    pub slip: Option<Slip>,
    /// The line that the student may be told of.
    pub public: Option<Location>,
    /// Why the mended code's recursion may be a decoy.
    pub recursion_doubt: Option<String>,
}

pub struct Search<'a> {
    grader: &'a Grader<'a>,
    files: &'a [FileBytes],
    record: &'a Record,
    /// `None` if it does not build.
    running: Option<&'a Program>,
    sources: &'a [Source],
    /// Indices into `sources`: the student's own files that are run.
    editable: Vec<usize>,
    unscreened: usize,
}

impl<'a> Search<'a> {
    pub fn new(
        worker: &Worker<'a>,
        files: &'a [FileBytes],
        program: Option<&'a Program>,
        record: &'a Record,
    ) -> Self {
        let builds = record.cases.iter().all(|case| case.verdict.kind != VerdictKind::CompileError);
        let running = program.filter(|_| builds);
        let sources = program.map_or(&record.sources, |program| &program.sources);
        let mut editable = match running {
            Some(program) => program.outline.files_needed(program.root),
            None => (0..sources.len()).collect(),
        };
        editable.retain(|&file| !worker.grader.exercise.task.provides(&sources[file].path));
        Self { grader: worker.grader, files, record, running, sources, editable, unscreened: 0 }
    }

    pub fn run(mut self) -> FoundSlip {
        let Some(language) = self.record.language else { return FoundSlip::default() };
        let Grader { exercise, toolchains, options, .. } = *self.grader;
        let quiet = Grader::new(exercise, toolchains, Options { shrink: false, ..options });
        let (mut worker, mut screen) = (quiet.worker(), Screen::new(&quiet, self.record, self.running));
        let fails_in_public = self.record.cases.iter().any(|case| !case.hidden && !case.verdict.passed());
        let (mut public, mut left) = (None, budget(language, self.running.is_some()));

        for (file, edit) in self.edits(language).into_iter().take(MOST_PARSES) {
            let source = &self.sources[file];
            let edited = edit.apply(&source.text);
            let was_parsed = self.running.is_none_or(|program| program.outline.unparsed.is_empty());
            if was_parsed && !slips::may_build(language, &edit, &edited) {
                continue;
            }
            let files = self.files_with(source, &edited, language);
            let Some(program) = self.program_with(file, edited, &files) else { continue };
            let (screening, mut cost) = screen.try_out(&program);
            if self.is_worth_grading(screening) {
                cost += COST_OF_GRADING;
                let (mended, program) =
                    worker.grade_program(&self.record.student, &files, Ok(program), &exercise.task);
                let is_honest =
                    |program: Program| !hard_coded::is_possible(&quiet, &files, &program, &mended);
                if passes_in_public(&mended) && program.is_some_and(is_honest) {
                    let Change { line, before, after } = edit.change(&source.text);
                    let file = source.path.clone();
                    public = public.or(fails_in_public.then(|| Location { file: file.clone(), line }));
                    if mended.has_full_marks() {
                        let (before, after) = (Some(before), Some(after));
                        let slip = Some(Slip { file, line, before, after, score: mended.score });
                        return FoundSlip { slip, public, recursion_doubt: mended.recursion_doubt };
                    }
                    screen.learn_from(&mended, public.is_some() || !fails_in_public);
                }
            }
            left = left.saturating_sub(cost);
            if left == 0 {
                break;
            }
        }
        FoundSlip { public, ..FoundSlip::default() }
    }

    fn is_worth_grading(&mut self, screening: Screening) -> bool {
        match screening {
            Screening::Passes => true,
            Screening::Fails if self.running.is_none() && self.unscreened < MOST_UNSCREENED => {
                self.unscreened += 1;
                true
            }
            Screening::Fails | Screening::Hopeless => false,
        }
    }

    /// Each with its file, likeliest first.
    fn edits(&self, language: Language) -> Vec<(usize, Edit)> {
        let symptoms = self.symptoms();
        let mut all = Vec::new();
        for &file in self.editable.iter().take(20) {
            all.extend(
                slips::edits(language, &self.sources[file], &symptoms).into_iter().map(|edit| (file, edit)),
            );
        }
        all.sort_by(|a, b| b.1.weight.total_cmp(&a.1.weight));
        all
    }

    fn symptoms(&self) -> Symptoms {
        let mut public = self.record.cases.iter().filter(|case| !case.hidden).map(|case| &case.verdict);
        let crash =
            public.find(|it| matches!(it.kind, VerdictKind::CompileError | VerdictKind::RuntimeError));
        let complaint = crash.map(|verdict| ErrorMessage {
            message: verdict.message.clone(),
            detail: verdict.drawing.clone().unwrap_or_default(),
            location: verdict.location.clone(),
        });
        let mut symptoms =
            Symptoms { complaint, mistakes: self.record.mistakes.clone(), ..Symptoms::default() };
        if let Some(Program { outline, root, binding, .. }) = self.running {
            let reached = outline.functions_reached(*root);
            let unreached =
                outline.functions.iter().enumerate().filter(|(index, _)| !reached.contains(index));
            symptoms.unreached = unreached.map(|(_, function)| function.name.clone()).collect();
            (symptoms.builds, symptoms.is_function) = (true, binding.is_some());
        }
        symptoms
    }

    /// The submission with one source replaced. Code from a notebook becomes a plain file.
    fn files_with(&self, source: &Source, text: &str, language: Language) -> Vec<FileBytes> {
        let path = match path::ending(&source.path).as_str() {
            "ipynb" | "mlx" => format!(
                "{}{}.{}",
                path::folder(&source.path),
                path::stem(&source.path),
                language.extensions()[0]
            ),
            _ => source.path.clone(),
        };
        let mut files: Vec<FileBytes> = self.files.to_vec();
        files.retain(|file| file.path != source.path && file.path != path);
        files.push(FileBytes { path, bytes: text.into() });
        files.sort_by(|a, b| a.path.cmp(&b.path));
        files
    }

    /// A program that runs keeps its place to start and its contract. One that did not build has neither yet.
    fn program_with(&self, file: usize, text: String, files: &[FileBytes]) -> Option<Program> {
        let Some(program) = self.running else { return choose(files, &self.grader.exercise.task).ok() };
        let mut sources = program.sources.clone();
        sources[file].text = text;
        let outline = outline(program.language, &sources);
        let is_alike = outline.functions.len() == program.outline.functions.len()
            && outline.entries.len() == program.outline.entries.len();
        match is_alike {
            true => Some(Program { sources, outline, ..program.clone() }),
            false => choose(files, &self.grader.exercise.task).ok(),
        }
    }
}

/// Whether it passes every public case within the code rules.
fn passes_in_public(record: &Record) -> bool {
    let breaks_a_rule = record.mistakes.iter().any(|name| BrokenRule::named(name).is_some());
    let mut public = record.cases.iter().filter(|case| !case.hidden);
    !record.cases.is_empty() && !breaks_a_rule && public.all(|case| case.verdict.passed())
}
