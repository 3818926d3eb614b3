//! One failed case: what went wrong, drawn, beside the input and the output.

use super::page::{Page, Style};
use super::panel::{Panel, lay_out};
use crate::model::{CaseResult, Language, Scene, Shrunk, Verdict, VerdictKind};
use crate::report::explain;
use crate::text::clip;

/// `✗ hampton: printed "No path", but there is one (line 5 of your output)`.
pub fn headline(page: &mut Page, name: &str, case: &CaseResult, more: &[String]) {
    let (style, sign) = match case.verdict.kind {
        VerdictKind::Pass => (Style::Good, '✓'),
        VerdictKind::Undecided | VerdictKind::GraderError => (Style::Warning, '?'),
        _ => (Style::Bad, '✗'),
    };
    let label = if name.is_empty() { format!("{sign} ") } else { format!("{sign} {name}: ") };
    let asides: Vec<String> = explain::place(&case.verdict, case.output.as_deref().unwrap_or(""))
        .into_iter()
        .chain(more.iter().cloned())
        .collect();
    let aside = if asides.is_empty() { String::new() } else { format!(" ({})", asides.join("; ")) };
    page.labelled(style, &label, &format!("{}{aside}", clip(&explain::message(case), 400)), 2);
}

/// Each block is cropped to `height` lines, if that is given.
pub fn details(page: &mut Page, case: &CaseResult, language: Option<Language>, height: Option<usize>) {
    let mut panels = vec![drawing(&case.verdict)];
    if case.verdict.kind != VerdictKind::CompileError {
        let (input, output) = (case.input.as_deref(), case.output.as_deref());
        panels.extend(input_and_output(input.unwrap_or(""), output.unwrap_or(""), &case.verdict));
        panels.extend(case.returned.as_deref().map(call));
        panels.extend(case.printed.as_deref().map(prints));
        // On a small screen, standard error is left out if the drawing already shows the crash.
        let is_drawn = height.is_some() && case.verdict.drawing.is_some() && case.verdict.location.is_some();
        let errors = explain::errors(case).filter(|_| !is_drawn);
        panels.extend(errors.map(|text| Panel::new("Error output", text, 0).focus_on_the_end()));
    }
    lay_out(page, &panels, height);
    if let Some(silence) = explain::silence(case, language) {
        page.gap();
        page.indented(4, silence);
    }
}

/// After the details of the case itself, a traceback would only repeat the one above.
pub fn shrunk(
    page: &mut Page,
    shrunk: &Shrunk,
    language: Option<Language>,
    height: Option<usize>,
    is_after_case: bool,
) {
    if is_after_case {
        page.gap();
    }
    page.labelled(Style::Bold, "  On a smaller input: ", &clip(&shrunk.verdict.message, 400), 2);
    let [input, output] = input_and_output(&shrunk.input, &shrunk.output, &shrunk.verdict);
    let drawn =
        (shrunk.verdict.kind == VerdictKind::WrongAnswer || !is_after_case).then(|| drawing(&shrunk.verdict));
    lay_out(
        page,
        &drawn
            .into_iter()
            .chain([input, output])
            .chain(shrunk.returned.as_deref().map(call))
            .chain(shrunk.printed.as_deref().map(prints))
            .collect::<Vec<_>>(),
        height,
    );
    if shrunk.output.trim().is_empty() && shrunk.returned.is_none() && !is_after_case {
        page.gap();
        page.indented(4, explain::why_silent(shrunk.verdict.kind, language));
    }
}

pub fn input(page: &mut Page, input: &str, height: usize) {
    lay_out(page, &[Panel::new("Input", input, 0)], Some(height));
}

fn input_and_output(input: &str, output: &str, verdict: &Verdict) -> [Panel; 2] {
    let output = Panel::pointing("Your output", output, verdict.output_line);
    [
        Panel::new("Input", input, fault_row(verdict).map_or(0, |(row, _)| row)),
        // The end of an endless output is only where it was cut.
        if verdict.kind == VerdictKind::OutputLimit { output } else { output.focus_on_the_end() },
    ]
}

fn call(account: &str) -> Panel {
    Panel::new("Your function", account, 0)
}

fn prints(printed: &str) -> Panel {
    Panel::new("Printed (not judged)", printed, 0)
}

fn drawing(verdict: &Verdict) -> Panel {
    let text = verdict.drawing.as_deref().unwrap_or("");
    if verdict.scene.is_none() && matches!(verdict.kind, VerdictKind::CompileError | VerdictKind::Undecided) {
        return Panel::wrapping(text);
    }
    let lines = text.lines().count();
    let focus = match (&verdict.scene, fault_row(verdict)) {
        (Some(Scene::Pegs { .. }), _) => lines.saturating_sub(1),
        // The puzzles mark a fault with `!` or in brackets.
        (_, Some((row, rows))) => {
            text.lines().position(|line| line.contains(['!', '['])).unwrap_or(row * lines / rows.max(1))
        }
        _ => 0,
    };
    Panel::new("", text, focus)
}

/// The row of the grid on which things went wrong, and how many rows there are.
fn fault_row(verdict: &Verdict) -> Option<(usize, usize)> {
    let Some(Scene::Grid { rows, faults, path, .. }) = &verdict.scene else { return None };
    faults.first().or(path.last()).map(|cell| (cell[0], rows.len()))
}
