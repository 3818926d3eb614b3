//! `results.json` and `--format json`, streamed a student at a time.

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};

use anyhow::Result;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::ser::{Error, SerializeSeq};
use serde::{Serialize, Serializer};

use crate::model::{CaseResult, Marks, Record, SandboxLevel};

/// What `check` and `grade` print with `--format json`, and what `grade` keeps as `results.json`.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Results")]
struct ResultsJson<'a, Submissions> {
    /// The version of this format.
    schema: u32,
    /// How well the programs were contained.
    sandbox: SandboxLevel,
    /// The assignment's title, or the one exercise's.
    title: &'a str,
    /// Files of the download that belong to no student.
    unassigned: &'a [String],
    /// Sorted by student, then exercise.
    submissions: Submissions,
}

pub fn results_schema() -> schemars::Schema {
    SchemaSettings::default()
        .for_serialize()
        .into_generator()
        .into_root_schema_for::<ResultsJson<Vec<Record>>>()
}

/// Hands each student's records to `also`, so that other files can be written in the same pass.
pub fn write(
    marks: &dyn Marks,
    out: &mut dyn Write,
    also: impl FnMut(&[Record]) -> Result<()>,
) -> Result<()> {
    let run = marks.run();
    let stream = Stream { marks, also: RefCell::new(also) };
    let (title, unassigned) = (&run.title, &run.unassigned);
    pretty(&ResultsJson { schema: 1, sandbox: run.sandbox, title, unassigned, submissions: stream }, out)
}

pub fn write_case(case: &CaseResult, out: &mut dyn Write) -> Result<()> {
    let mut case = case.clone();
    case.verdict.scene = None;
    pretty(&case, out)
}

pub fn pretty(value: &impl Serialize, out: &mut dyn Write) -> Result<()> {
    let mut out = BufWriter::new(out);
    serde_json::to_writer_pretty(&mut out, value).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

struct Stream<'a, F> {
    marks: &'a dyn Marks,
    also: RefCell<F>,
}

impl<F: FnMut(&[Record]) -> Result<()>> Serialize for Stream<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let told = |error: anyhow::Error| S::Error::custom(format!("{error:#}"));
        let mut list = serializer.serialize_seq(None)?;
        for records in self.marks.students() {
            let records = records.map_err(told)?;
            self.also.borrow_mut()(&records).map_err(told)?;
            for record in records {
                list.serialize_element(&without_page_data(record))?;
            }
        }
        list.end()
    }
}

fn without_page_data(mut record: Record) -> Record {
    (record.sources, record.public_slip, record.replay) = (Vec::new(), None, None);
    let shrunk = record.shrunk.iter_mut().map(|shrunk| &mut shrunk.verdict);
    for verdict in record.cases.iter_mut().map(|case| &mut case.verdict).chain(shrunk) {
        (verdict.scene, verdict.stopped_early) = (None, false);
    }
    record
}
