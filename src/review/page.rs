//! A student's page of the report, with the desk's panel added.

use anyhow::Result;
use rust_embed::Embed;
use serde::Serialize;

use super::desk::Desk;
use super::{uploads, view};
use crate::report::{self, Additions};

#[derive(Embed)]
#[folder = "src/review/assets"]
struct Assets;

/// Each uses what those before it put into `window.desk`.
const SCRIPTS: [&str; 8] =
    ["desk.js", "colour.js", "listings.js", "rubric.js", "comment.js", "fix.js", "queue.js", "keys.js"];

#[derive(Serialize)]
struct Data<'a> {
    marker: &'a str,
    stem: &'a str,
    place: view::QueuePlace<'a>,
    exercises: Vec<view::ExerciseView<'a>>,
    uploads: Vec<uploads::Upload>,
}

pub fn student(desk: &Desk, student: usize) -> Result<String> {
    let manifest = &desk.results.manifest;
    let records = desk.results.records_of(&manifest.students[student].student.id)?;
    let data = Data {
        marker: &desk.marker,
        stem: &desk.queue.stems[student],
        place: view::place(desk, student),
        exercises: (0..records.len()).map(|index| view::exercise(desk, student, index)).collect(),
        uploads: uploads::of_student(desk, student)?,
    };
    let asset = |name: &str| Assets::get(name).expect("the asset is built in");
    let additions = Additions {
        markup: String::from_utf8_lossy(&asset("panel.html").data).into_owned(),
        data: serde_json::to_string(&data)?,
        styles: vec![asset("desk.css")],
        scripts: SCRIPTS.map(asset).into(),
    };
    report::student_with(&manifest.run, &records, additions)
}
