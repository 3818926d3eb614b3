//! One student's page: for the instructor, with everything, or as the feedback that the student gets.

use anyhow::Result;
use askama::Template;

use super::{Shell, render};
use crate::model::{CaseResult, Location, Record, Run, Source, Verdict, VerdictKind};
use crate::report::explain::{self, Failure};

#[derive(Template)]
#[template(path = "student.html")]
struct Page<'a> {
    shell: Shell,
    run: &'a Run,
    who: String,
    total: Option<String>,
    for_instructor: bool,
    parts: Vec<Part<'a>>,
}

/// One exercise.
struct Part<'a> {
    record: &'a Record,
    title: &'a str,
    cards: Vec<Card<'a>>,
}

/// One way of failing.
struct Card<'a> {
    failure: Failure<'a>,
    /// The case itself, then the smaller input that was made from it.
    views: Vec<View<'a>>,
}

struct View<'a> {
    verdict: &'a Verdict,
    message: String,
    place: Option<String>,
    /// As JSON, for `scene.js`.
    scene: Option<String>,
    input: &'a str,
    output: Vec<Line<'a>>,
    silence: Option<&'static str>,
    errors: Option<&'a str>,
}

struct Line<'a> {
    /// Empty for a line that tells of a cut.
    number: String,
    text: &'a str,
    /// What the feedback says of this line.
    said: Vec<&'a str>,
}

pub fn student(run: &Run, records: &[Record]) -> Result<String> {
    page(run, records, true)
}

/// The records have lost what the student may not see.
pub fn feedback(run: &Run, records: &[Record]) -> Result<String> {
    page(run, records, false)
}

fn page(run: &Run, records: &[Record], for_instructor: bool) -> Result<String> {
    let parts: Vec<Part> = records.iter().map(|record| Part::new(run, record)).collect();
    let mut views = parts.iter().flat_map(|part| &part.cards).flat_map(|card| &card.views);
    let scripts: &[&str] = if views.any(|view| view.scene.is_some()) { &["scene.js"] } else { &[] };
    render(&Page {
        shell: Shell::new(&["page.css", "student.css"], scripts),
        run,
        who: records.first().map(|record| explain::who(&record.student)).unwrap_or_default(),
        total: (records.len() > 1).then(|| explain::total_standing(records)),
        for_instructor,
        parts,
    })
}

impl<'a> Part<'a> {
    fn new(run: &'a Run, record: &'a Record) -> Self {
        let listed = run.exercises.iter().find(|exercise| exercise.name == record.exercise);
        let cards = explain::failures(record).into_iter().map(|failure| Card::new(record, failure));
        Self { record, title: listed.map_or(&record.exercise, |it| &it.title), cards: cards.collect() }
    }

    fn tone(&self) -> &'static str {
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
    fn listing(&self, source: &'a Source) -> Vec<Line<'a>> {
        let verdicts = self.cards.iter().map(|card| &card.failure.case.verdict);
        let remarks: Vec<(&Location, &'a str)> = verdicts
            .filter_map(|verdict| Some((verdict.location.as_ref()?, verdict.message.as_str())))
            .chain(self.record.hints.iter().filter_map(|it| Some((it.location.as_ref()?, it.hint.as_str()))))
            .filter(|(location, _)| location.file == source.path)
            .collect();
        let line = |(text, number): (&'a str, usize)| {
            let mut said: Vec<&str> =
                remarks.iter().filter(|it| it.0.line == number).map(|it| it.1).collect();
            said.dedup();
            Line { number: number.to_string(), text, said }
        };
        source.text.lines().zip(1..).map(line).collect()
    }
}

impl<'a> Card<'a> {
    fn new(record: &'a Record, failure: Failure<'a>) -> Self {
        let case = failure.case;
        let kept = |text: &'a Option<String>| text.as_deref().filter(|_| !failure.is_of_the_build());
        let mut views = vec![View {
            message: explain::message(case),
            silence: explain::silence(case, record.language),
            errors: explain::errors(case),
            ..View::new(&case.verdict, kept(&case.input).unwrap_or(""), kept(&case.output).unwrap_or(""))
        }];
        let shrunk = record.shrunk.iter().filter(|shrunk| failure.includes(&shrunk.from));
        views.extend(shrunk.map(|shrunk| View::new(&shrunk.verdict, &shrunk.input, &shrunk.output)));
        Self { failure, views }
    }

    fn cases(&self) -> Vec<&'a CaseResult> {
        [&[self.failure.case], &self.failure.others[..]].concat()
    }
}

impl<'a> View<'a> {
    fn new(verdict: &'a Verdict, input: &'a str, output: &'a str) -> Self {
        let line = |(number, text): (Option<usize>, &'a str)| Line {
            number: number.map(|number| number.to_string()).unwrap_or_default(),
            text,
            said: if number.is_some() && number == verdict.output_line { vec![""] } else { Vec::new() },
        };
        Self {
            verdict,
            message: verdict.message.clone(),
            place: explain::place(verdict, output),
            scene: verdict.scene.as_ref().and_then(|scene| serde_json::to_string(scene).ok()),
            input: input.trim_end(),
            output: explain::numbered(output.trim_end()).map(line).collect(),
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

fn tone(case: &CaseResult) -> &'static str {
    match case.verdict.kind {
        VerdictKind::Pass => "good",
        _ if explain::is_open(case) => "open",
        _ => "bad",
    }
}

fn sign(case: &CaseResult) -> char {
    match tone(case) {
        "good" => '✓',
        "open" => '?',
        _ => '✗',
    }
}
