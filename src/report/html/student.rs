//! One student's page: for the instructor, with everything, or as the feedback that the student gets.

use anyhow::Result;
use askama::Template;

use super::{PageAssets, render};
use crate::model::{CaseResult, HandMark, Location, Record, Run, Source, Verdict, VerdictKind};
use crate::report::explain::{self, Failure};

#[derive(Template)]
#[template(path = "student.html")]
struct StudentPage<'a> {
    assets: PageAssets,
    run: &'a Run,
    who: String,
    total: Option<String>,
    for_instructor: bool,
    parts: Vec<ExerciseSection<'a>>,
}

/// One exercise.
struct ExerciseSection<'a> {
    record: &'a Record,
    title: &'a str,
    cards: Vec<FailureCard<'a>>,
    /// Where the student's calls were traced, and those calls as JSON, for `replay.js`.
    replay: Option<(&'a str, String)>,
}

/// The cases that failed in one way.
struct FailureCard<'a> {
    failure: Failure<'a>,
    /// The case itself, then the smaller input that was made from it.
    runs: Vec<RunDetails<'a>>,
}

/// One run of the program: its input, its output and the verdict on it.
struct RunDetails<'a> {
    verdict: &'a Verdict,
    message: String,
    place: Option<String>,
    /// As JSON, for `scene.js`.
    scene: Option<String>,
    input: &'a str,
    output: Vec<NumberedLine<'a>>,
    /// The call of a bare function, and what came of it.
    returned: Option<&'a str>,
    /// What it printed beside its answer.
    printed: Option<&'a str>,
    silence: Option<&'static str>,
    errors: Option<&'a str>,
}

struct NumberedLine<'a> {
    /// Empty for a line such as `… 40 lines cut …`.
    number: String,
    text: &'a str,
    /// What the feedback says of this line. Any note, even an empty one, highlights it.
    notes: Vec<&'a str>,
}

pub fn student(run: &Run, records: &[Record]) -> Result<String> {
    page(run, records, true)
}

/// What the student may not see has already been removed from `records`.
pub fn feedback(run: &Run, records: &[Record]) -> Result<String> {
    page(run, records, false)
}

fn page(run: &Run, records: &[Record], for_instructor: bool) -> Result<String> {
    let parts: Vec<ExerciseSection> =
        records.iter().map(|record| ExerciseSection::new(run, record)).collect();
    let mut runs = parts.iter().flat_map(|part| &part.cards).flat_map(|card| &card.runs);
    let scripts: &[&str] = if parts.iter().any(|part| part.replay.is_some()) {
        &["scene.js", "replay.js"]
    } else if runs.any(|view| view.scene.is_some()) {
        &["scene.js"]
    } else {
        &[]
    };
    render(&StudentPage {
        assets: PageAssets::new(&["page.css", "student.css"], scripts),
        run,
        who: records.first().map(|record| explain::who(&record.student)).unwrap_or_default(),
        total: (records.len() > 1).then(|| explain::total_standing(records)),
        for_instructor,
        parts,
    })
}

impl<'a> ExerciseSection<'a> {
    fn new(run: &'a Run, record: &'a Record) -> Self {
        let listed = run.exercises.iter().find(|exercise| exercise.name == record.exercise);
        let cards = explain::failures(record).into_iter().map(|failure| FailureCard::new(record, failure));
        let replay =
            record.replay.as_ref().and_then(|it| Some((it.place(), serde_json::to_string(it).ok()?)));
        Self {
            record,
            title: listed.map_or(&record.exercise, |it| &it.title),
            cards: cards.collect(),
            replay,
        }
    }

    fn css_class(&self) -> &'static str {
        match self.record.score {
            None => "open",
            Some(_) if self.record.has_full_marks() => "good",
            Some(score) if score > 0.0 => "part",
            Some(_) => "bad",
        }
    }

    fn facts(&self) -> String {
        let late = self.record.late.then(|| "handed in late".to_owned());
        let facts = [explain::tally(self.record), explain::ran(self.record), late];
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// A source file, with what the failures and hints say of each line.
    fn listing(&self, source: &'a Source) -> Vec<NumberedLine<'a>> {
        let verdicts = self.cards.iter().map(|card| &card.failure.case.verdict);
        let remarks: Vec<(&Location, &'a str)> = verdicts
            .filter_map(|verdict| Some((verdict.location.as_ref()?, verdict.message.as_str())))
            .chain(self.record.hints.iter().filter_map(|it| Some((it.location.as_ref()?, it.hint.as_str()))))
            .filter(|(location, _)| location.file == source.path)
            .collect();
        let line = |(text, number): (&'a str, usize)| {
            let mut notes: Vec<&str> =
                remarks.iter().filter(|it| it.0.line == number).map(|it| it.1).collect();
            notes.dedup();
            let slip =
                self.record.slip.as_ref().filter(|slip| slip.file == source.path && slip.line == number);
            notes.extend(slip.map(|_| "One small change is needed here."));
            let is_here = |mark: &&HandMark| {
                mark.file.as_ref() == Some(&source.path) && mark.line == Some(number) && !mark.stale
            };
            let marks = self.record.marking.iter().flat_map(|marking| &marking.marks);
            notes.extend(marks.filter(is_here).map(|mark| mark.comment.as_str()));
            NumberedLine { number: number.to_string(), text, notes }
        };
        source.text.lines().zip(1..).map(line).collect()
    }
}

impl<'a> FailureCard<'a> {
    fn new(record: &'a Record, failure: Failure<'a>) -> Self {
        let case = failure.case;
        let kept = |text: &'a Option<String>| text.as_deref().filter(|_| !failure.is_of_the_build());
        let mut runs = vec![RunDetails {
            message: explain::message(case),
            silence: explain::silence(case, record.language),
            errors: explain::errors(case),
            returned: kept(&case.returned),
            printed: kept(&case.printed),
            ..RunDetails::new(
                &case.verdict,
                kept(&case.input).unwrap_or(""),
                kept(&case.output).unwrap_or(""),
            )
        }];
        let shrunk = record.shrunk.iter().filter(|shrunk| failure.includes(&shrunk.from));
        runs.extend(shrunk.map(|shrunk| RunDetails {
            returned: shrunk.returned.as_deref(),
            printed: shrunk.printed.as_deref(),
            ..RunDetails::new(&shrunk.verdict, &shrunk.input, &shrunk.output)
        }));
        Self { failure, runs }
    }

    fn cases(&self) -> Vec<&'a CaseResult> {
        [&[self.failure.case], &self.failure.others[..]].concat()
    }
}

impl<'a> RunDetails<'a> {
    fn new(verdict: &'a Verdict, input: &'a str, output: &'a str) -> Self {
        let line = |(number, text): (Option<usize>, &'a str)| NumberedLine {
            number: number.map(|number| number.to_string()).unwrap_or_default(),
            text,
            notes: if number.is_some() && number == verdict.output_line { vec![""] } else { Vec::new() },
        };
        Self {
            verdict,
            message: verdict.message.clone(),
            place: explain::place(verdict, output),
            scene: verdict.scene.as_ref().and_then(|scene| serde_json::to_string(scene).ok()),
            input: input.trim_end(),
            output: explain::numbered(output.trim_end()).map(line).collect(),
            returned: None,
            printed: None,
            silence: None,
            errors: None,
        }
    }

    fn has_details(&self) -> bool {
        self.scene.is_some()
            || self.verdict.drawing.is_some()
            || !self.input.is_empty()
            || !self.output.is_empty()
    }
}

fn css_class(case: &CaseResult) -> &'static str {
    match case.verdict.kind {
        VerdictKind::Pass => "good",
        _ if explain::is_open(case) => "open",
        _ => "bad",
    }
}

fn sign(case: &CaseResult) -> char {
    match css_class(case) {
        "good" => '✓',
        "open" => '?',
        _ => '✗',
    }
}
