//! One student's page: for the instructor, with everything, or as the feedback that the student gets.

use anyhow::Result;
use askama::Template;

use super::{Additions, PageAssets, inert, render};
use crate::model::{CaseResult, HandMark, Location, Record, Run, Source, Verdict, VerdictKind};
use crate::report::explain::{self, Failure};
use crate::store::file_stem;

/// Under one line of code. A crash may say something slightly different in every case.
const MOST_MESSAGES: usize = 2;

#[derive(Template)]
#[template(path = "student.html")]
struct StudentPage<'a> {
    assets: PageAssets,
    run: &'a Run,
    who: String,
    total: Option<String>,
    /// The name of the page, without its ending.
    stem: String,
    for_instructor: bool,
    /// The desk's markup and data.
    desk: Option<(String, String)>,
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
    /// The other cases, each with its own input.
    others: Vec<(&'a CaseResult, RunDetails<'a>)>,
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
    /// What markers say of it.
    comments: Vec<&'a str>,
}

pub fn student(run: &Run, records: &[Record]) -> Result<String> {
    page(run, records, true, None)
}

/// The instructor's page as the desk shows it.
pub fn student_with(run: &Run, records: &[Record], additions: Additions) -> Result<String> {
    page(run, records, true, Some(additions))
}

/// What the student may not see has already been removed from `records`.
pub fn feedback(run: &Run, records: &[Record]) -> Result<String> {
    page(run, records, false, None)
}

fn page(run: &Run, records: &[Record], for_instructor: bool, additions: Option<Additions>) -> Result<String> {
    let parts: Vec<ExerciseSection> =
        records.iter().map(|record| ExerciseSection::new(run, record)).collect();
    let mut runs = parts.iter().flat_map(|part| &part.cards).flat_map(|card| &card.runs);
    let scripts: &[&str] = if parts.iter().any(|part| part.replay.is_some()) {
        &["scene.js", "replay.js", "student.js"]
    } else if runs.any(|view| view.scene.is_some()) {
        &["scene.js", "student.js"]
    } else {
        &["student.js"]
    };
    render(&StudentPage {
        assets: PageAssets::with(&["page.css", "student.css"], scripts, additions.as_ref()),
        desk: additions.map(|additions| (additions.markup, inert(&additions.data))),
        stem: records.first().map(|record| file_stem(&record.student.id)).unwrap_or_default(),
        run,
        who: records.first().map(|record| explain::who(&record.student)).unwrap_or_default(),
        total: (records.len() > 1).then(|| explain::total_or_status(records)),
        for_instructor,
        parts,
    })
}

impl StudentPage<'_> {
    /// Our own words, for whoever reads this page.
    fn addressed(&self, words: &str) -> String {
        if self.for_instructor { words.replace("your ", "the ") } else { words.to_owned() }
    }

    /// ` (hidden-1)`: the name under which the student knows a case, if that is another.
    fn alias(&self, record: &Record, case: &CaseResult) -> String {
        let hidden = record.cases.iter().filter(|other| other.hidden);
        match hidden.zip(1..).find(|(other, _)| other.name == case.name) {
            Some((_, number)) if self.for_instructor && !self.run.reveal_hidden => {
                format!(" ({})", CaseResult::hidden_name(number))
            }
            _ => String::new(),
        }
    }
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
        let messages = verdicts.filter_map(|it| Some((it.location.as_ref()?, it.message.as_str())));
        let hints = self.record.hints.iter().filter_map(|it| Some((it.location.as_ref()?, it.hint.as_str())));
        let is_in_file = |(location, _): &(&Location, &str)| location.file == source.path;
        let messages: Vec<_> = messages.filter(is_in_file).collect();
        let hints: Vec<_> = hints.filter(is_in_file).collect();
        let line = |(text, number): (&'a str, usize)| {
            let mut notes = first_distinct(&messages, number, MOST_MESSAGES);
            notes.extend(first_distinct(&hints, number, usize::MAX));
            let slip =
                self.record.slip.as_ref().filter(|slip| slip.file == source.path && slip.line == number);
            notes.extend(slip.map(|_| "One small change is needed here."));
            let is_here = |mark: &&HandMark| {
                mark.file.as_ref() == Some(&source.path) && mark.line == Some(number) && !mark.stale
            };
            let marks = self.record.marking.iter().flat_map(|marking| &marking.marks);
            let comments = marks.filter(is_here).map(|mark| mark.comment.as_str()).collect();
            NumberedLine { number: number.to_string(), text, notes, comments }
        };
        source.text.lines().zip(1..).map(line).collect()
    }
}

/// The first few different things that are said of a line.
fn first_distinct<'a>(remarks: &[(&Location, &'a str)], line: usize, most: usize) -> Vec<&'a str> {
    let mut distinct = Vec::new();
    for &(_, words) in remarks.iter().filter(|(location, _)| location.line == line) {
        if distinct.len() < most && !distinct.contains(&words) {
            distinct.push(words);
        }
    }
    distinct
}

impl<'a> FailureCard<'a> {
    fn new(record: &'a Record, failure: Failure<'a>) -> Self {
        let kept = |text: &'a Option<String>| text.as_deref().filter(|_| !failure.is_of_the_build());
        let details = |case: &'a CaseResult| RunDetails {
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
        };
        let others = failure.others.iter().filter(|_| !failure.is_of_the_build());
        let others = others.map(|&case| (case, details(case))).collect();
        let mut runs = vec![details(failure.case)];
        let shrunk = record.shrunk.iter().filter(|shrunk| failure.includes(&shrunk.from));
        runs.extend(shrunk.map(|shrunk| RunDetails {
            returned: shrunk.returned.as_deref(),
            printed: shrunk.printed.as_deref(),
            ..RunDetails::new(&shrunk.verdict, &shrunk.input, &shrunk.output)
        }));
        Self { failure, runs, others }
    }

    /// The cases that have no place of their own on the card.
    fn unlisted(&self) -> &[&'a CaseResult] {
        if self.failure.is_of_the_build() { &self.failure.others } else { &[] }
    }
}

impl<'a> RunDetails<'a> {
    fn new(verdict: &'a Verdict, input: &'a str, output: &'a str) -> Self {
        let line = |(number, text): (Option<usize>, &'a str)| NumberedLine {
            number: number.map(|number| number.to_string()).unwrap_or_default(),
            text,
            notes: if number.is_some() && number == verdict.output_line { vec![""] } else { Vec::new() },
            comments: Vec::new(),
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
