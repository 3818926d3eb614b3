//! `--format github`: a log, annotations on the student's lines, and a step summary.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow};

use super::class::ClassSummary;
use super::log::{LogSyntax, escaped};
use super::{Origin, explain, terminal};
use crate::model::{Location, Marks, Record};
use crate::text::{clip, visible};

/// GitHub shows ten annotations of each level for a step, and cuts their messages at 4096 characters.
const MOST_OF_A_LEVEL: usize = 10;
const LONGEST_MESSAGE: usize = 3000;
/// In characters. A summary of more than 1 MiB is dropped whole.
const LONGEST_SUMMARY: usize = 100_000;

struct Annotation {
    level: &'static str,
    title: String,
    message: String,
    file: Option<String>,
    line: Option<usize>,
}

pub fn write(marks: &dyn Marks, origin: &Origin, out: &mut dyn Write) -> Result<()> {
    let (heading, log, annotations) = match origin {
        Origin::Check { .. } => {
            let records = marks.students().collect::<Result<Vec<_>>>()?.concat();
            let mut annotations: Vec<_> = records.iter().map(|record| of_record(record, origin)).collect();
            let heading = match &records[..] {
                [record] => format!("{}: {}", record.exercise, explain::score_or_status(record)),
                _ => format!("{}: {}", marks.run().title, explain::total_or_status(&records)),
            };
            (heading, terminal::log(&records), in_turns(&mut annotations))
        }
        Origin::Grade { out } => {
            let class = ClassSummary::of(marks)?;
            (marks.run().title.clone(), terminal::summary(marks.run(), &class, out), of_class(&class))
        }
    };
    let mut token = [0; 16];
    getrandom::fill(&mut token).map_err(|error| anyhow!("cannot get random bytes: {error}"))?;
    let token = format!("{:032x}", u128::from_le_bytes(token));
    write!(out, "::stop-commands::{token}\n{}::{token}::\n", escaped(&log, LogSyntax::Text))?;
    for level in ["error", "warning", "notice"] {
        for annotation in annotations.iter().filter(|it| it.level == level).take(MOST_OF_A_LEVEL) {
            writeln!(out, "{}", annotation.command())?;
        }
    }
    match std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
        Some(path) => add_summary(Path::new(&path), &heading, &terminal::without_colour(&log)),
        None => Ok(()),
    }
}

fn of_record(record: &Record, origin: &Origin) -> Vec<Annotation> {
    let at = |level, title: &str, message: &str, location: Option<&Location>| Annotation {
        level,
        title: format!("{}: {title}", record.exercise),
        message: message.to_owned(),
        file: location.map(|it| &it.file).or(record.entry.as_ref()).and_then(|file| origin.path_of(file)),
        line: location.map(|it| it.line),
    };
    let level = if record.score.is_some() { "notice" } else { "error" };
    let mut all = vec![at(level, &explain::score_or_status(record), &terminal::overview(record), None)];
    all.extend(record.deductions.iter().map(|deduction| at("error", "marks lost", deduction, None)));
    for failure in explain::failures(record) {
        let verdict = &failure.case.verdict;
        all.push(at(
            "error",
            &failure.title(),
            &terminal::one_case(failure.case, record),
            verdict.location.as_ref(),
        ));
    }
    all.extend(record.hints.iter().map(|it| at("warning", &it.name, &it.hint, it.location.as_ref())));
    all
}

/// Takes from each exercise in turn, so that the first cannot use up all the annotations that are shown.
fn in_turns(lists: &mut [Vec<Annotation>]) -> Vec<Annotation> {
    let mut all: Vec<_> = lists.iter_mut().flat_map(|list| list.drain(..).enumerate()).collect();
    all.sort_by_key(|(turn, _)| *turn);
    all.into_iter().map(|(_, annotation)| annotation).collect()
}

fn of_class(class: &ClassSummary) -> Vec<Annotation> {
    let annotations = class.attention.iter().take(MOST_OF_A_LEVEL).map(|item| {
        let who = explain::who(&class.rows[item.row].student);
        let title = format!("{who}, {}: {}", class.exercises[item.exercise].name, item.what);
        Annotation { level: "warning", title, message: item.why.clone(), file: None, line: None }
    });
    annotations.collect()
}

impl Annotation {
    fn command(&self) -> String {
        let data =
            |text: &str| escaped(&visible(text), LogSyntax::Text).replace('%', "%25").replace('\n', "%0A");
        let property = |text: &str| data(text).replace(':', "%3A").replace(',', "%2C");
        let mut properties = Vec::new();
        if let Some(file) = &self.file {
            properties.push(format!("file={}", property(file)));
            properties.extend(self.line.map(|line| format!("line={line}")));
        }
        properties.push(format!("title={}", property(&clip(&self.title, 200))));
        let message = data(&clip(self.message.trim_end(), LONGEST_MESSAGE));
        format!("::{} {}::{message}", self.level, properties.join(","))
    }
}

fn add_summary(path: &Path, heading: &str, text: &str) -> Result<()> {
    let plain = |c: char| match c {
        '\n' => " ".to_owned(),
        _ if c.is_ascii_punctuation() && !":/.,-".contains(c) => format!("\\{c}"),
        _ => c.to_string(),
    };
    let heading: String = visible(heading).chars().map(plain).collect();
    let text = clip(text.trim_end(), LONGEST_SUMMARY);
    // No run of backticks in the text can close a longer fence.
    let fence = "`".repeat(text.split(|c| c != '`').map(str::len).max().unwrap_or(0).max(2) + 1);
    let summary = format!("### {heading}\n\n{fence}text\n{text}\n{fence}\n\n");
    let file = OpenOptions::new().create(true).append(true).open(path);
    file.and_then(|mut file| file.write_all(summary.as_bytes()))
        .with_context(|| format!("cannot write the step summary {}", path.display()))
}
