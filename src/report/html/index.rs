//! `index.html`: who needs attention, the spread, the grid of students and cases, and the mistakes.

use anyhow::Result;
use askama::Template;
use serde::Serialize;

use super::pair::{MOST_PAIR_PAGES, pair_stem};
use super::{PageAssets, inert, render};
use crate::model::{Run, SimilarPair, VerdictKind};
use crate::report::class::{ClassSummary, ResultSummary, Spread};
use crate::report::explain;
use crate::store::file_stem;
use crate::text::{count, marks, visible};

/// The sign of each verdict in the grid, so that nothing rests on colour.
const SIGNS: [(VerdictKind, char); 12] = [
    (VerdictKind::Pass, '✓'),
    (VerdictKind::WrongAnswer, '✗'),
    (VerdictKind::NoAnswer, 'N'),
    (VerdictKind::CompileError, 'C'),
    (VerdictKind::RuntimeError, 'R'),
    (VerdictKind::StackOverflow, 'S'),
    (VerdictKind::Timeout, 'T'),
    (VerdictKind::MemoryLimit, 'M'),
    (VerdictKind::OutputLimit, 'O'),
    (VerdictKind::Skipped, '–'),
    (VerdictKind::Undecided, '?'),
    (VerdictKind::GraderError, '!'),
];

#[derive(Template)]
#[template(path = "index.html")]
struct IndexPage<'a> {
    assets: PageAssets,
    run: &'a Run,
    class: &'a ClassSummary,
    spread: Option<Spread>,
    missing: Vec<usize>,
    /// The grid, as JSON that cannot end its `<script>` element.
    data: String,
}

/// A column of the histogram, in the units of its picture.
struct Bar<'a> {
    name: &'a str,
    /// The least score that is in it.
    from: &'a str,
    students: usize,
    x: usize,
    height: usize,
}

/// An exercise's name, its points, and each case's name and whether it is hidden.
type GridExercise<'a> = (&'a str, f64, Vec<(&'a str, bool)>);

#[derive(Serialize)]
struct Grid<'a> {
    signs: Vec<(char, &'static str)>,
    exercises: Vec<GridExercise<'a>>,
    rows: Vec<GridRow<'a>>,
}

#[derive(Serialize)]
struct GridRow<'a> {
    id: String,
    name: Option<String>,
    page: String,
    total: Option<f64>,
    marks: Vec<Option<GridMark<'a>>>,
}

#[derive(Serialize)]
struct GridMark<'a> {
    score: Option<f64>,
    status: &'static str,
    language: &'static str,
    remarks: Vec<&'a str>,
    /// A sign for each case, or a space.
    signs: String,
}

pub fn index(run: &Run, class: &ClassSummary) -> Result<String> {
    let assets = PageAssets::new(&["page.css", "index.css"], &["grid.js"]);
    let data = inert(&serde_json::to_string(&grid(class))?);
    render(&IndexPage { assets, run, class, spread: class.spread(10), missing: class.missing(), data })
}

fn grid(class: &ClassSummary) -> Grid<'_> {
    let exercises = class.exercises.iter().map(|exercise| {
        let cases = exercise.cases.iter().map(|case| (case.name.as_str(), case.hidden));
        (exercise.name.as_str(), exercise.points, cases.collect())
    });
    let rows = class.rows.iter().map(|row| GridRow {
        id: visible(&row.student.id),
        name: row.student.name.as_deref().map(visible),
        page: page(&row.student.id),
        total: row.total,
        marks: row.marks.iter().map(|mark| mark.as_ref().map(grid_mark)).collect(),
    });
    let signs = SIGNS.iter().map(|&(verdict, sign)| (sign, explain::verdict(verdict)));
    Grid { signs: signs.collect(), exercises: exercises.collect(), rows: rows.collect() }
}

fn grid_mark(mark: &ResultSummary) -> GridMark<'_> {
    let sign =
        |verdict: &Option<VerdictKind>| SIGNS.iter().find(|it| Some(it.0) == *verdict).map_or(' ', |it| it.1);
    GridMark {
        score: mark.score,
        status: mark.status.id(),
        language: mark.language.map_or("", |language| language.title()),
        remarks: mark.remarks(),
        signs: mark.verdicts.iter().map(sign).collect(),
    }
}

fn page(student: &str) -> String {
    format!("students/{}.html", file_stem(student))
}

impl IndexPage<'_> {
    fn who(&self, row: &usize) -> String {
        explain::who(&self.class.rows[*row].student)
    }

    fn page(&self, row: &usize) -> String {
        page(&self.class.rows[*row].student.id)
    }

    fn score_or_status(&self, row: &usize, exercise: usize) -> String {
        self.class.rows[*row].marks[exercise].as_ref().map(ResultSummary::score_or_status).unwrap_or_default()
    }

    fn who_is(&self, id: &str) -> String {
        let row = self.class.rows.iter().find(|row| row.student.id == id);
        row.map_or_else(|| id.to_owned(), |row| explain::who(&row.student))
    }

    /// The pairs that have a page, each with its address.
    fn pairs(&self) -> Vec<(&SimilarPair, String)> {
        let shown = self.class.similar.iter().take(MOST_PAIR_PAGES).enumerate();
        shown.map(|(rank, pair)| (pair, format!("similar/{}.html", pair_stem(rank)))).collect()
    }

    fn is_all_clear(&self) -> bool {
        let is_clear = |it: &crate::report::class::ExerciseSummary| {
            it.unchecked.is_empty()
                && it.unclear_recursion.is_empty()
                && it.other_contract.is_empty()
                && it.advice().is_empty()
        };
        self.class.attention.is_empty()
            && self.class.failing_alike(self.run).is_empty()
            && self.run.unassigned.is_empty()
            && self.class.exercises.iter().all(is_clear)
    }

    fn bars(&self) -> Vec<Bar<'_>> {
        let bands = self.spread.as_ref().map_or(&[][..], |spread| &spread.bands);
        let most = bands.iter().map(|(_, students)| *students).max().unwrap_or(0).max(1);
        let bars = bands.iter().enumerate().map(|(index, (name, students))| Bar {
            name,
            from: name.split(' ').next().unwrap_or(name),
            students: *students,
            x: index * 46,
            height: (students * 120).div_ceil(most),
        });
        bars.collect()
    }
}
