//! What `grade` prints: the marks, their spread, the common failures, and what the instructor must still do.

use std::path::Path;

use super::page::{Page, Style, WIDTH, padded, right_aligned, width};
use super::student::abridged_list;
use crate::model::{Run, SandboxLevel};
use crate::report::class::{ClassSummary, ExerciseSummary, StudentSummary};
use crate::report::explain;
use crate::text::{count, marks, quoted};

/// A larger class has only its first rows printed.
const MAX_FULL_TABLE_ROWS: usize = 50;
const SHORT_TABLE_ROWS: usize = 10;
const BAR_COLUMNS: usize = 30;

pub fn summary(run: &Run, class: &ClassSummary, out: &Path) -> String {
    let mut page = Page::default();
    for alike in class.failing_alike(run) {
        page.gap();
        let words = format!("{} {}", alike.summary, alike.advice);
        page.labelled(Style::Warning, "The class fails alike. ", &words, 2);
        if let Some(command) = alike.command {
            page.line(&[(Style::Bold, format!("  {command}"))]);
        }
    }
    page.heading(&format!("{}: {}", run.title, count(class.rows.len(), "student")));
    table(&mut page, class);
    spread(&mut page, class);
    for exercise in &class.exercises {
        hardest_cases_and_mistakes(&mut page, exercise, class.has_several_exercises());
    }
    attention(&mut page, class);
    other_notices(&mut page, run, class);
    for (setting, why) in class.exercises.iter().flat_map(ExerciseSummary::advice) {
        page.gap();
        let advice = format!("{why} If that is what your course asks for, grade again with");
        page.labelled(Style::Warning, "Check the settings: ", &advice, 2);
        page.line(&[(Style::Bold, format!("  --set {}", quoted(setting)))]);
    }
    for (why, table) in class.exercises.iter().filter_map(ExerciseSummary::wordings) {
        page.gap();
        page.labelled(Style::Warning, "Settle these wordings: ", &why, 2);
        table.lines().for_each(|line| page.line(&[(Style::Bold, format!("  {line}"))]));
    }
    page.gap();
    let files = [("Report", "index.html"), ("Marks", "grades.csv"), ("Feedback", "feedback")];
    let upload = Some(("For the LMS", "feedback.zip")).filter(|(_, file)| out.join(file).is_file());
    for (label, file) in files.into_iter().chain(upload) {
        page.line(&[
            (Style::Bold, padded(&format!("{label}:"), 13)),
            (Style::Plain, out.join(file).display().to_string()),
        ]);
    }
    page.finish()
}

fn table(page: &mut Page, class: &ClassSummary) {
    let shown =
        if class.rows.len() > MAX_FULL_TABLE_ROWS { &class.rows[..SHORT_TABLE_ROWS] } else { &class.rows };
    let plain = |text: &str| (Style::Dim, text.to_owned());
    let mut head = vec![plain("Student")];
    if class.has_several_exercises() {
        head.extend(class.exercises.iter().map(|exercise| plain(&exercise.name)));
        head.push(plain(&format!("Total / {}", marks(class.points()))));
    } else {
        head.extend([&format!("Score / {}", marks(class.points())), "Language", "Remarks"].map(plain));
    }
    let rows: Vec<_> = [head].into_iter().chain(shown.iter().map(|row| cells(class, row))).collect();
    let widest = |column: usize| rows.iter().map(|row| width(&row[column].1)).max().unwrap_or(0).min(32);
    let widths: Vec<usize> = (0..rows[0].len()).map(widest).collect();
    page.gap();
    for row in rows.iter().filter(|_| !shown.is_empty()) {
        let mut used = 0;
        let parts = row.iter().zip(&widths).enumerate().map(|(column, ((style, text), &columns))| {
            let is_number = column == 1 || (column > 1 && class.has_several_exercises());
            let text = match column {
                _ if is_number => format!("  {}", right_aligned(text, columns)),
                3 => format!("  {}", fit_items(text, WIDTH.saturating_sub(used + 2))),
                _ => format!("  {}", padded(text, columns)),
            };
            used += width(&text);
            (*style, text)
        });
        page.line(&parts.collect::<Vec<_>>());
    }
    if shown.len() < class.rows.len() {
        page.line(&[(Style::Dim, format!("  … and {} more, in grades.csv", class.rows.len() - shown.len()))]);
    }
}

/// Drops whole items from the end of `a, b, c` until it fits, but keeps the first.
fn fit_items(mut items: &str, columns: usize) -> String {
    let mut more = "";
    while let Some((fewer, _)) = items.rsplit_once(", ").filter(|_| width(items) + width(more) > columns) {
        (items, more) = (fewer, ", …");
    }
    format!("{items}{more}")
}

fn cells(class: &ClassSummary, row: &StudentSummary) -> Vec<(Style, String)> {
    let mut cells = vec![(Style::Plain, explain::who(&row.student))];
    for (mark, exercise) in row.marks.iter().zip(&class.exercises) {
        cells.push(match mark.as_ref().map(|mark| (mark.score, mark.score_or_status())) {
            Some((Some(score), text)) if score >= exercise.points => (Style::Good, text),
            Some((Some(_), text)) => (Style::Plain, text),
            Some((None, text)) => (Style::Warning, text),
            None => (Style::Plain, String::new()),
        });
    }
    if class.has_several_exercises() {
        cells.push((Style::Bold, row.total.map_or("-".to_owned(), marks)));
    } else {
        let mark = row.marks.first().and_then(Option::as_ref);
        let language = mark.and_then(|mark| mark.language).map_or("", |language| language.title());
        cells.push((Style::Plain, language.to_owned()));
        cells.push((Style::Plain, mark.map(|mark| mark.remarks().join(", ")).unwrap_or_default()));
    }
    cells
}

fn spread(page: &mut Page, class: &ClassSummary) {
    let Some(spread) = class.spread(4) else { return };
    let (mean, median) = (marks(spread.mean), marks(spread.median));
    page.heading(&format!("Spread of {}: mean {mean}, median {median}", count(spread.graded, "mark")));
    let most = spread.bands.iter().map(|(_, students)| *students).max().unwrap_or(1);
    let names = spread.bands.iter().map(|(name, _)| width(name)).max().unwrap_or(0);
    for (name, students) in spread.bands.iter().rev() {
        let bar = "█".repeat((students * BAR_COLUMNS).div_ceil(most.max(BAR_COLUMNS)));
        let digits = most.to_string().len();
        page.line(&[(Style::Plain, format!("  {}  {students:>digits$} {bar}", right_aligned(name, names)))]);
    }
}

fn hardest_cases_and_mistakes(page: &mut Page, exercise: &ExerciseSummary, is_named: bool) {
    let within = if is_named { format!(" in {}", exercise.name) } else { String::new() };
    let hardest = exercise.hardest();
    let hardest = &hardest[..hardest.len().min(3)];
    if !hardest.is_empty() {
        page.heading(&format!("Hardest cases{within}"));
    }
    let names = hardest.iter().map(|case| width(&case.name)).max().unwrap_or(0);
    for case in hardest {
        let (name, hidden) = (padded(&case.name, names), if case.hidden { " (hidden)" } else { "" });
        page.indented(2, &format!("{name}  failed by {} of {}{hidden}", case.failed, exercise.ran));
    }
    let mistakes = exercise.mistakes();
    if !mistakes.is_empty() {
        page.heading(&format!("Mistakes{within}"));
    }
    let names = mistakes.iter().map(|(name, ..)| width(name)).max().unwrap_or(0);
    for (name, _, rows) in mistakes {
        page.indented(2, &format!("{}  {}", padded(name, names), count(rows.len(), "student")));
    }
}

/// Students are grouped by the reason, since one missing compiler can leave hundreds without a mark.
fn attention(page: &mut Page, class: &ClassSummary) {
    const MAX_GROUPS: usize = 12;
    if class.attention.is_empty() {
        return;
    }
    let mut groups: Vec<(&str, &str, Vec<String>)> = Vec::new();
    let mut left_out = 0;
    for item in &class.attention {
        let mut who = explain::who(&class.rows[item.row].student);
        if class.has_several_exercises() {
            who = format!("{who} in {}", class.exercises[item.exercise].name);
        }
        match groups.iter().position(|(what, why, _)| (*what, *why) == (item.what, &item.why)) {
            Some(group) => groups[group].2.push(who),
            None if groups.len() < MAX_GROUPS => groups.push((item.what, &item.why, vec![who])),
            None => left_out += 1,
        }
    }
    page.gap();
    page.line(&[(Style::Warning, format!("Needs your attention ({})", class.attention.len()))]);
    for (what, why, students) in groups {
        page.labelled(Style::Bold, "  ", &abridged_list(&students, 120), 2);
        page.labelled(Style::Warning, &format!("    {what}: "), why, 6);
    }
    if left_out > 0 {
        page.line(&[(Style::Dim, format!("  … and {left_out} more, in the report"))]);
    }
    page.line(&[(Style::Dim, "  To give a mark yourself, open the results with `gradewright review`.")]);
}

fn other_notices(page: &mut Page, run: &Run, class: &ClassSummary) {
    let names = |rows: &[usize]| rows.iter().map(|&row| explain::who(&class.rows[row].student)).collect();
    let mut lists: Vec<(String, Vec<String>)> = vec![
        ("Handed in nothing".to_owned(), names(&class.missing())),
        ("Files assigned to no student".to_owned(), run.unassigned.clone()),
    ];
    for exercise in &class.exercises {
        let label = format!("Code rules not checked in {}, as the code could not be parsed", exercise.name);
        lists.push((label, names(&exercise.unchecked)));
        let label = format!("Not capped in {}, but the recursion may not do the work", exercise.name);
        lists.push((label, names(&exercise.unclear_recursion)));
        let label = format!("Marked in {}, but not written as the exercise asks", exercise.name);
        lists.push((label, names(&exercise.other_contract)));
        let rows: Vec<usize> = exercise.slips.iter().map(|(row, _)| *row).collect();
        lists.push((format!("One slip from full marks in {}", exercise.name), names(&rows)));
    }
    page.gap();
    for (label, items) in lists.iter().filter(|(_, items)| !items.is_empty()) {
        page.labelled(Style::Warning, &format!("{label} ({}): ", items.len()), &abridged_list(items, 300), 2);
    }
    if !class.similar.is_empty() {
        let pairs = format!(
            "{}, side by side in the report. Likeness is not proof.",
            count(class.similar.len(), "pair")
        );
        page.labelled(Style::Warning, "Unusually alike: ", &pairs, 2);
    }
    if run.sandbox == SandboxLevel::None {
        page.labelled(Style::Warning, "No sandbox: ", "the programs ran with limits only.", 2);
    }
}
