//! What a student reads: one screen from `check`, and the feedback file that explains every lost mark.

use super::page::{Page, Style, WIDTH, clipped, padded, width};
use super::{case, trace, without_colour};
use crate::model::{CaseResult, Record, Run};
use crate::report::explain::{self, Failure};
use crate::text::{count, list, quoted};

/// The most lines that `check` prints, if its sentences allow.
pub const SCREEN: usize = 30;

/// The scores, one failure, and the command that reruns it. A run of one case is shown uncut.
pub fn check(records: &[Record], rerun: &str, rows: usize) -> String {
    if records.iter().any(|record| record.trace.is_some()) {
        return traces(records);
    }
    let worst = records.iter().find(|record| !record.has_full_marks() && !record.cases.is_empty());
    if worst.is_some_and(|record| record.cases.len() == 1) {
        return screen(records, worst, rerun, None, true).finish();
    }
    // Try ever lower panels until the page fits. Below 12 lines, drop the failing case and keep its shrunk
    // form, if there is one: a small input teaches more than a large one that is cropped.
    let both = (12..SCREEN).rev().map(|height| (height, true));
    let has_shrunk = worst.is_some_and(|record| record.shrunk.is_some());
    let layouts = both.chain((1..SCREEN).rev().map(|height| (height, !has_shrunk)));
    let mut page = Page::default();
    for (height, with_case) in layouts {
        page = screen(records, worst, rerun, Some(height), with_case);
        if page.height() <= rows {
            break;
        }
    }
    page.finish()
}

/// For `check --trace`: each score, the case that was traced, and the calls on it.
fn traces(records: &[Record]) -> String {
    const INPUT_LINES: usize = 10;
    let mut page = Page::default();
    for record in records {
        page.gap();
        score(&mut page, record, 0);
        let failures = explain::failures(record);
        let traced =
            record.replay.as_ref().and_then(|it| record.cases.iter().find(|case| case.name == it.case));
        if let Some(shown) = traced.or(failures.first().map(|failure| failure.case)) {
            page.gap();
            case::headline(&mut page, &shown.name, shown, &[]);
            match (&record.shrunk, &record.replay) {
                (Some(shrunk), Some(_)) => {
                    page.labelled(Style::Bold, "  On a smaller input: ", &shrunk.verdict.message, 2);
                    case::input(&mut page, &shrunk.input, INPUT_LINES);
                }
                (None, Some(_)) => case::input(&mut page, shown.input.as_deref().unwrap_or(""), INPUT_LINES),
                (_, None) => case::details(&mut page, shown, record.language, Some(INPUT_LINES)),
            }
        }
        if let Some(replay) = &record.replay {
            trace::draw(&mut page, replay);
        }
        page.gap();
        remarks(&mut page, record, 0);
    }
    page.finish()
}

fn screen(
    records: &[Record],
    worst: Option<&Record>,
    rerun: &str,
    height: Option<usize>,
    with_case: bool,
) -> Page {
    let mut page = Page::default();
    let is_assignment = records.len() > 1;
    if is_assignment {
        page.line(&[(Style::Bold, format!("Total: {}", explain::total_or_status(records)))]);
    }
    let names = records.iter().map(|record| width(&record.exercise)).max().unwrap_or(0);
    for record in records {
        score(&mut page, record, names);
        if worst.is_none_or(|worst| worst.exercise != record.exercise) {
            if !is_assignment {
                page.line(&[(Style::Dim, explain::ran(record).unwrap_or_default())]);
            }
            remarks(&mut page, record, if is_assignment { 2 } else { 0 });
        }
    }
    let Some(record) = worst else { return page };
    if is_assignment {
        page.heading(&record.exercise);
    }
    if let Some(ran) = explain::ran(record) {
        page.line(&[(Style::Dim, ran)]);
    }
    let failures = explain::failures(record);
    if let Some(first) = failures.first() {
        page.gap();
        case::headline(&mut page, &name(first), first.case, &[]);
        if with_case {
            case::details(&mut page, first.case, record.language, height);
        }
        if let Some(shrunk) = &record.shrunk {
            case::shrunk(&mut page, shrunk, record.language, height, with_case);
        }
    }
    page.gap();
    remarks(&mut page, record, 0);
    if let Some(first) = failures.first().filter(|_| !rerun.is_empty()) {
        rerun_advice(&mut page, record, first, rerun, height.is_some_and(|height| height <= 3));
    }
    page
}

fn rerun_advice(page: &mut Page, record: &Record, first: &Failure, rerun: &str, is_tight: bool) {
    if first.is_of_the_build() {
        page.line(&[(Style::Plain, "No case was run. Fix this, then check again:")]);
        return page.line(&[(Style::Bold, format!("  {rerun}"))]);
    }
    let others = record.cases.iter().filter(|case| !case.verdict.passed() && case.name != first.case.name);
    let others: Vec<&str> = others.map(|case| case.name.as_str()).collect();
    if !others.is_empty() {
        page.labelled(Style::Bold, "Also not passed: ", &abridged_list(&others, 48), 2);
    }
    let alone = format!("{rerun} --case {}", quoted(&first.case.name));
    let (lead, command) = match (first.case.hidden, first.case.input.is_some()) {
        (true, false) => ("Only hidden cases failed. To check again:", rerun.to_owned()),
        (true, true) => ("To run this case alone:", format!("{alone} --reveal-hidden")),
        _ if record.cases.len() == 1 => ("To run this case again:", alone),
        _ if record.replay.is_some() => {
            ("To see more of this case, or your calls if you add --trace:", alone)
        }
        _ => ("To run this case alone and see more of it:", alone),
    };
    if !is_tight {
        page.gap();
    }
    page.line(&[(Style::Plain, lead)]);
    page.line(&[(Style::Bold, format!("  {command}"))]);
}

/// A student's feedback file. What the student may not see has already been removed from `records`.
pub fn feedback(run: &Run, records: &[Record]) -> String {
    let mut page = Page::default();
    let who = records.first().map(|record| explain::who(&record.student)).unwrap_or_default();
    page.line(&[(Style::Plain, format!("{}: feedback for {who}", run.title))]);
    page.gap();
    every_exercise(&mut page, records);
    without_colour(&page.finish())
}

fn every_exercise(page: &mut Page, records: &[Record]) {
    if records.len() > 1 {
        page.line(&[(Style::Bold, format!("Total: {}", explain::total_or_status(records)))]);
    }
    for record in records {
        if records.len() > 1 {
            page.gap();
            page.line(&[(Style::Dim, "─".repeat(WIDTH))]);
        }
        in_full(page, record);
    }
}

fn score_and_remarks(page: &mut Page, record: &Record) {
    score(page, record, 0);
    if let Some(ran) = explain::ran(record) {
        page.line(&[(Style::Dim, ran)]);
    }
    page.gap();
    remarks(page, record, 0);
}

/// Every failure of one record, with what it cost.
fn in_full(page: &mut Page, record: &Record) {
    score_and_remarks(page, record);
    let mut had_details = true;
    for (index, failure) in explain::failures(record).iter().enumerate() {
        let has_details = index < explain::SHOWN_IN_FULL
            && (failure.case.input.is_some() || failure.case.verdict.drawing.is_some());
        if std::mem::replace(&mut had_details, has_details) || has_details {
            page.gap();
        }
        let cost = record.is_judged().then(|| format!("worth {}", explain::points(failure.worth)));
        case::headline(page, &failure.title(), failure.case, cost.as_slice());
        if let Some(names) = failure.same_on() {
            page.labelled(Style::Plain, "  The same on: ", &names, 4);
        }
        if has_details {
            case::details(page, failure.case, record.language, None);
        }
        if let Some(shrunk) = record.shrunk.as_ref().filter(|shrunk| failure.includes(&shrunk.from)) {
            case::shrunk(page, shrunk, record.language, None, true);
        }
    }
    let passed: Vec<_> =
        record.cases.iter().filter(|case| case.verdict.passed()).map(|it| &it.name).collect();
    if !passed.is_empty() {
        page.gap();
        page.labelled(Style::Good, "✓ Passed: ", &list(passed, "and"), 2);
    }
}

/// One case in full, without colours, for a CI system to show.
pub fn one_case(shown: &CaseResult, record: &Record) -> String {
    let mut page = Page::default();
    case::headline(&mut page, "", shown, &[]);
    case::details(&mut page, shown, record.language, None);
    if let Some(shrunk) = record.shrunk.as_ref().filter(|shrunk| shrunk.from == shown.name) {
        case::shrunk(&mut page, shrunk, record.language, None, true);
    }
    without_colour(&page.finish())
}

/// The score and what bears on it, without the cases and without colours.
pub fn overview(record: &Record) -> String {
    let mut page = Page::default();
    score_and_remarks(&mut page, record);
    without_colour(&page.finish())
}

/// Every failure of a student's exercises, with colours, for a log that has room.
pub fn log(records: &[Record]) -> String {
    let mut page = Page::default();
    every_exercise(&mut page, records);
    page.finish()
}

/// What `judge` prints.
pub fn judged(judged: &CaseResult) -> String {
    let mut page = Page::default();
    case::headline(&mut page, &judged.name, judged, &[]);
    if !judged.verdict.passed() {
        case::details(&mut page, judged, None, Some(SCREEN));
    }
    page.finish()
}

/// `maze: 75 / 100   15 of 20 cases passed`, and the reason if there is no score.
fn score(page: &mut Page, record: &Record, names: usize) {
    let style = match record.score {
        None => Style::Warning,
        Some(_) if record.has_full_marks() => Style::Good,
        Some(_) => Style::Bad,
    };
    let name = format!("{}: ", record.exercise);
    let tally = explain::tally(record).filter(|_| record.is_judged());
    let asides: Vec<String> = tally.into_iter().chain(record.late.then(|| "late".to_owned())).collect();
    page.line(&[
        (Style::Bold, padded(&name, width(&name).max(names + 2))),
        (style, explain::score_or_status(record)),
        (Style::Plain, format!("   {}", asides.join(", "))),
    ]);
    if let Some(reason) = explain::reason(record) {
        page.indented(2, reason);
    }
}

fn remarks(page: &mut Page, record: &Record, indent: usize) {
    for (label, text) in explain::remarks(record) {
        let style = if label == "Marks lost" { Style::Bad } else { Style::Warning };
        page.labelled(style, &format!("{:indent$}{label}: ", ""), &text, indent + 2);
    }
}

fn name(failure: &Failure) -> String {
    if failure.is_of_the_build() { failure.title() } else { failure.case.name.clone() }
}

/// As many names as fit in `columns`, and how many more there are.
pub fn abridged_list<T: AsRef<str>>(names: &[T], columns: usize) -> String {
    let mut used = 0;
    let fitting = names.iter().map(|name| clipped(name.as_ref(), columns)).take_while(|name| {
        used += width(name) + 2;
        used <= columns + 2
    });
    let mut shown: Vec<String> = fitting.collect();
    if shown.len() < names.len() {
        shown.push(count(names.len() - shown.len(), "other"));
    }
    list(shown, "and")
}
