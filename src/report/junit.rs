//! `--format junit`: a suite for each submission and a test for each case, as GitLab and Jenkins read them.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

use anyhow::Result;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};

use super::{Origin, explain, terminal};
use crate::model::{CaseResult, Marks, Record, VerdictKind};
use crate::text::{marks as decimals, visible};

/// An element, with the attribute that counts it.
const KINDS: [(&str, &str); 3] = [("failure", "failures"), ("error", "errors"), ("skipped", "skipped")];

struct TestCase<'a> {
    /// `None` for a test that stands for the submission as a whole.
    case: Option<&'a CaseResult>,
    /// One of `KINDS`, unless it passed.
    kind: Option<&'static str>,
}

#[derive(Default)]
struct Totals {
    tests: usize,
    kinds: [usize; 3],
    seconds: f64,
}

pub fn write(marks: &dyn Marks, origin: &Origin, out: &mut dyn Write) -> Result<()> {
    let mut totals = Totals::default();
    for records in marks.students() {
        records?.iter().for_each(|record| totals.add(&tests(record)));
    }
    let mut xml = Writer::new_with_indent(BufWriter::new(out), b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.write_event(Event::Start(totals.tag("testsuites", &marks.run().title)))?;
    let mut suites = HashSet::new();
    for records in marks.students() {
        for record in records? {
            let name = unique(format!("{}.{}", record.student.id, record.exercise), &mut suites);
            suite(&mut xml, &name, &record, origin)?;
        }
    }
    xml.write_event(Event::End(BytesEnd::new("testsuites")))?;
    writeln!(xml.get_mut())?;
    Ok(xml.get_mut().flush()?)
}

/// The cases, and one more test if they alone would make lost or withheld marks look like a success.
fn tests(record: &Record) -> Vec<TestCase<'_>> {
    let kind = |case: &CaseResult| match case.verdict.kind {
        VerdictKind::Pass => None,
        VerdictKind::Skipped => Some("skipped"),
        _ if explain::is_open(case) => Some("error"),
        _ => Some("failure"),
    };
    let mut tests: Vec<TestCase> =
        record.cases.iter().map(|it| TestCase { case: Some(it), kind: kind(it) }).collect();
    let whole = Some(if record.awaits_mark() { "error" } else { "failure" });
    if !record.has_full_marks() && tests.iter().all(|test| test.kind != whole) {
        tests.push(TestCase { case: None, kind: whole });
    }
    tests
}

fn suite(xml: &mut Writer<impl Write>, class: &str, record: &Record, origin: &Origin) -> io::Result<()> {
    let tests = tests(record);
    let mut totals = Totals::default();
    totals.add(&tests);
    let name = if matches!(origin, Origin::Check { .. }) { &record.exercise } else { class };
    xml.write_event(Event::Start(totals.tag("testsuite", name)))?;
    xml.create_element("properties").write_inner_content(|xml| {
        let facts = [
            ("status", record.status.id().to_owned()),
            ("score", record.score.map(decimals).unwrap_or_default()),
            ("max_score", decimals(record.max_score)),
        ];
        for (name, value) in &facts {
            xml.write_event(Event::Empty(tag("property", &[("name", name), ("value", value)])))?;
        }
        Ok(())
    })?;
    let mut names = HashSet::new();
    let failures = explain::failures(record);
    let lead = failures.first().map(|failure| &failure.case.name);
    for test in &tests {
        let name = unique(test.case.map_or("score".to_owned(), |case| case.name.clone()), &mut names);
        let seconds = format!("{:.3}", test.case.map_or(0.0, |case| case.cpu_seconds));
        let located = test.case.and_then(|case| case.verdict.location.as_ref()).map(|it| &it.file);
        let file = located.or(record.entry.as_ref()).and_then(|file| origin.path_of(file));
        let mut attributes = vec![("classname", class), ("name", &name), ("time", &seconds)];
        attributes.extend(file.as_deref().map(|file| ("file", file)));
        let Some(kind) = test.kind else {
            xml.write_event(Event::Empty(tag("testcase", &attributes)))?;
            continue;
        };
        let (message, verdict, mut text) = match test.case {
            Some(case) => (explain::message(case), case.verdict.kind.id(), terminal::one_case(case, record)),
            None => (why(record), record.status.id(), terminal::overview(record)),
        };
        if test.case.is_some_and(|case| Some(&case.name) == lead) {
            text = format!("{text}\n{}", terminal::overview(record));
        }
        xml.write_event(Event::Start(tag("testcase", &attributes)))?;
        xml.write_event(Event::Start(tag(kind, &[("message", &message), ("type", verdict)])))?;
        xml.write_event(Event::Text(BytesText::new(&text)))?;
        xml.write_event(Event::End(BytesEnd::new(kind)))?;
        xml.write_event(Event::End(BytesEnd::new("testcase")))?;
    }
    xml.write_event(Event::End(BytesEnd::new("testsuite")))
}

fn why(record: &Record) -> String {
    record
        .reason
        .as_ref()
        .or(record.deductions.first())
        .cloned()
        .unwrap_or_else(|| explain::score_or_status(record))
}

/// XML cannot hold most control characters at all, even escaped.
fn tag(name: &'static str, attributes: &[(&str, &str)]) -> BytesStart<'static> {
    let mut tag = BytesStart::new(name);
    for (key, value) in attributes {
        tag.push_attribute((*key, visible(value).replace(['\n', '\t'], " ").as_str()));
    }
    tag
}

/// GitLab drops a test whose ASCII letters and digits repeat another's.
fn unique(name: String, taken: &mut HashSet<String>) -> String {
    let mut candidate = name.clone();
    let mut copy = taken.len();
    while !taken.insert(candidate.chars().filter(char::is_ascii_alphanumeric).collect()) {
        copy += 1;
        candidate = format!("{name} #{copy}");
    }
    candidate
}

impl Totals {
    fn add(&mut self, tests: &[TestCase]) {
        self.tests += tests.len();
        self.seconds += tests.iter().filter_map(|test| test.case).map(|case| case.cpu_seconds).sum::<f64>();
        for (total, (kind, _)) in self.kinds.iter_mut().zip(KINDS) {
            *total += tests.iter().filter(|test| test.kind == Some(kind)).count();
        }
    }

    fn tag(&self, element: &'static str, name: &str) -> BytesStart<'static> {
        let (tests, seconds) = (self.tests.to_string(), format!("{:.3}", self.seconds));
        let kinds = self.kinds.map(|total| total.to_string());
        let mut attributes = vec![("name", name), ("tests", &tests)];
        attributes.extend(KINDS.iter().zip(&kinds).map(|((_, plural), total)| (*plural, total.as_str())));
        attributes.push(("time", &seconds));
        tag(element, &attributes)
    }
}
