//! A run's calls as a tree that fits a screen, with the student's prints in their places.
//!
//! A long run is shortened in three ways. Calls that return at once are left out, only the rows up to just
//! after the fault are kept, and a deep row shows its depth, as in `[40]`, in place of its outer branches.

use std::ops::Range;

use super::page::{Page, Style, WIDTH, clipped, one_line, padded, split, width};
use crate::model::{Action, Replay};
use crate::text::count;

const MOST_ROWS: usize = 24;
/// How many rows are kept after the fault.
const ROWS_AFTER: usize = 4;
/// The branches of deeper calls are left out on the left.
const MOST_LEVELS: usize = 12;

#[derive(Default)]
struct TreeRow {
    /// The call that starts on this row.
    starts: Option<usize>,
    /// The call that this row is under.
    within: Option<usize>,
    /// Its call returns before any later row starts.
    returns_next: bool,
    printed: Option<String>,
    fault: Option<String>,
}

pub fn draw(page: &mut Page, replay: &Replay) {
    page.heading(&format!("Your calls on {}", replay.place()));
    if replay.calls.is_empty() {
        return page.indented(4, "None of your own functions was called.");
    }
    let mut rows = rows(replay);
    let drops_idle = drop_idle_calls(&mut rows);
    let focus = rows.iter().position(|row| row.fault.is_some()).unwrap_or(0);
    let first = (focus + ROWS_AFTER + 1).min(rows.len()).saturating_sub(MOST_ROWS);
    let last = rows.len().min(first + MOST_ROWS);
    let labels = labels(replay, &rows, first..last);
    let column = labels.iter().map(|label| width(label) + 3).max().unwrap_or(0).min(WIDTH / 2);

    if first > 0 {
        page.line(&[(Style::Dim, format!("    … {} before this", count(first, "line")))]);
    }
    for (index, label) in (first..last).zip(&labels) {
        let row = &rows[index];
        let has_calls = row.starts.is_some() && replay.calls.iter().any(|call| call.caller == row.starts);
        draw_row(page, row, label, column, has_calls && index + 1 < last);
    }
    if last < rows.len() {
        let at_least = if replay.is_cut { "at least " } else { "" };
        page.line(&[(Style::Dim, format!("    … and {at_least}{}", count(rows.len() - last, "more line")))]);
    } else if replay.is_cut {
        page.line(&[(Style::Dim, "    … and so on")]);
    }
    if drops_idle {
        page.line(&[(
            Style::Dim,
            "    Calls that returned at once are left out. --format json lists every call.",
        )]);
    }
}

/// Leaves out the calls that return at once, if the rows are too many. Says whether it did.
fn drop_idle_calls(rows: &mut Vec<TreeRow>) -> bool {
    let is_idle = |row: &TreeRow| row.returns_next && row.printed.is_none() && row.fault.is_none();
    let idle = rows.iter().filter(|row| is_idle(row)).count();
    if rows.len() <= MOST_ROWS || idle == 0 || rows.len() - idle <= 1 {
        return false;
    }
    // What a faulty call was given stays in sight.
    let faulty = rows.iter().find(|row| row.fault.is_some()).and_then(|row| row.starts);
    rows.retain(|row| !is_idle(row) || (faulty.is_some() && row.within == faulty));
    true
}

/// For each row that is shown: its branches, its call and what that returned.
fn labels(replay: &Replay, rows: &[TreeRow], shown: Range<usize>) -> Vec<String> {
    let all_branches: Vec<Vec<&str>> = shown.clone().map(|row| branches(replay, rows, row)).collect();
    let deepest = all_branches.iter().map(Vec::len).max().unwrap_or(0);
    let shallowest = all_branches.iter().map(Vec::len).min().unwrap_or(0);
    let skipped = if deepest > MOST_LEVELS { shallowest.saturating_sub(1) } else { 0 };
    let mut labels = Vec::new();
    for (row, branches) in rows[shown].iter().zip(&all_branches) {
        let depth = branches.len();
        let mut label = if depth - skipped > MOST_LEVELS {
            // The number takes the room of two branches.
            format!("{:<6}{}", format!("[{depth}]"), branches[depth - MOST_LEVELS + 2..].concat())
        } else {
            branches[skipped..].concat()
        };
        if let Some(call) = row.starts.map(|call| &replay.calls[call].call) {
            label += &one_line(&call.label());
            label.extend(call.returned.iter().map(|value| format!(" → {}", one_line(value))));
        }
        labels.push(clipped(&label, WIDTH - 4));
    }
    labels
}

/// A print or a fault that does not fit beside the label goes under it.
fn draw_row(page: &mut Page, row: &TreeRow, label: &str, column: usize, has_calls: bool) {
    let branches = label.chars().take_while(|sign| "│├└─ ".contains(*sign));
    let mut margin: String = branches.map(|sign| if "│├".contains(sign) { '│' } else { ' ' }).collect();
    margin += if has_calls { "│" } else { "" };
    let to_column = |text: &str| format!("    {}", padded(text, column.max(width(text) + 2)));
    let margin = to_column(&margin);
    let room = WIDTH.saturating_sub(width(&margin));

    let mut left = format!("    {label}");
    if let Some(printed) = &row.printed {
        let printed = clipped(&one_line(printed), room);
        left = to_column(label) + &printed;
        if width(&left) > WIDTH {
            page.line(&[(Style::Plain, format!("    {label}"))]);
            left = format!("{margin}{printed}");
        }
    }
    let Some(fault) = &row.fault else { return page.line(&[(Style::Plain, left)]) };
    let fault = format!("✗ {fault}");
    if width(&left) + 3 + width(&fault) <= WIDTH {
        return page.line(&[(Style::Plain, format!("{left}   ")), (Style::Bad, fault)]);
    }
    page.line(&[(Style::Plain, left)]);
    let mut rest = fault.as_str();
    while !rest.is_empty() {
        let (line, more) = split(rest, room);
        page.line(&[(Style::Plain, margin.as_str()), (Style::Bad, line)]);
        rest = more;
    }
}

/// A call shares its row with what it prints before anything else happens.
fn rows(replay: &Replay) -> Vec<TreeRow> {
    let mut rows: Vec<TreeRow> = Vec::new();
    for step in &replay.steps {
        let row = match &step.action {
            Action::Call { call } => {
                rows.push(TreeRow {
                    starts: Some(*call),
                    within: replay.calls[*call].caller,
                    ..TreeRow::default()
                });
                rows.last_mut()
            }
            Action::Return { call } if step.fault.is_some() => {
                rows.iter_mut().find(|row| row.starts == Some(*call))
            }
            Action::Return { call } => {
                if let Some(row) = rows.last_mut() {
                    row.returns_next |= row.starts == Some(*call);
                }
                None
            }
            Action::Print { call, text, .. } => {
                let has_room = |row: &TreeRow| call.is_some() && row.starts == *call && row.printed.is_none();
                if !rows.last().is_some_and(has_room) {
                    rows.push(TreeRow { within: *call, ..TreeRow::default() });
                }
                let last = rows.len() - 1;
                rows[last].printed = Some(text.clone());
                rows.last_mut()
            }
        };
        if let Some(row) = row.filter(|_| step.fault.is_some()) {
            row.fault.clone_from(&step.fault);
        }
    }
    rows
}

/// What stands left of a row: one piece for each call that it is under, outermost first.
fn branches(replay: &Replay, rows: &[TreeRow], index: usize) -> Vec<&'static str> {
    let later = &rows[index + 1..];
    let mut pieces = Vec::new();
    let mut above = rows[index].within;
    while let Some(call) = above {
        let goes_on = later.iter().any(|row| row.starts.is_some() && row.within == Some(call));
        pieces.push(match (pieces.is_empty() && rows[index].starts.is_some(), goes_on) {
            (true, true) => "├─ ",
            (true, false) => "└─ ",
            (false, true) => "│  ",
            (false, false) => "   ",
        });
        above = replay.calls[call].caller;
    }
    pieces.reverse();
    pieces
}
