//! Blocks of fixed-width text, cropped around what matters and set side by side where they fit.
//!
//! A panel has a focus, the line that must stay in view. An output of 100 lines, with a fault on line 95, is
//! cropped to a height of 5 like this:
//!
//! ```text
//! … 93 lines cut
//!   94
//! > 95
//!   96
//! … 4 lines cut
//! ```

use super::page::{Page, Style, WIDTH, one_line, padded, split, width};
use crate::report::explain::numbered;
use crate::text::count;

const INDENT: usize = 4;
const GUTTER: usize = 4;
/// The width of `… 1000 lines cut`.
const CUT_WIDTH: usize = 16;

pub struct Panel {
    title: &'static str,
    lines: Vec<PanelLine>,
    /// The line that must survive cropping.
    focus: usize,
}

#[derive(Clone)]
struct PanelLine {
    style: Style,
    text: String,
    /// How many lines of the whole text this one stands for.
    stands_for: usize,
}

impl Panel {
    pub fn new(title: &'static str, text: &str, focus: usize) -> Self {
        Self { focus, ..Self::pointing(title, text, None) }
    }

    /// For words, such as two signatures: a long line goes on in the next two, where a picture's is cut.
    pub fn wrapping(text: &str) -> Self {
        let mut wrapped = String::new();
        for line in text.lines() {
            let (first, rest) = split(line, WIDTH - INDENT);
            let (second, third) = split(rest, WIDTH - 2 * INDENT);
            wrapped += &format!("{first}\n");
            for more in [second, third].into_iter().filter(|more| !more.is_empty()) {
                wrapped += &format!("{:INDENT$}{more}\n", "");
            }
        }
        Self::new("", &wrapped, 0)
    }

    /// With an arrow at a line of the whole text, counted from 1, of which `excerpt` may be only a part.
    pub fn pointing(title: &'static str, excerpt: &str, target: Option<usize>) -> Self {
        let lines: Vec<_> = numbered(excerpt.trim_end()).collect();
        let focus = lines.iter().position(|(number, _)| number.is_some() && *number == target);
        let line = |(index, &(number, text)): (usize, &(Option<usize>, &str))| {
            let (style, margin) = match focus {
                Some(focus) if focus == index => (Style::Bold, "> "),
                _ => (if number.is_some() { Style::Plain } else { Style::Dim }, focus.map_or("", |_| "  ")),
            };
            let cut = text.split(' ').nth(1).and_then(|word| word.parse().ok()).filter(|_| number.is_none());
            PanelLine {
                style,
                text: format!("{margin}{}", one_line(text).trim_end()),
                stands_for: cut.unwrap_or(1),
            }
        };
        Self { title, lines: lines.iter().enumerate().map(line).collect(), focus: focus.unwrap_or(0) }
    }

    /// Keeps the end when cropped: an answer comes last, and so does whatever led to a crash.
    pub fn focus_on_the_end(mut self) -> Self {
        if self.lines.iter().all(|line| line.style != Style::Bold) {
            self.focus = self.lines.len().saturating_sub(1);
        }
        self
    }

    fn columns(&self, height: Option<usize>) -> usize {
        let widest =
            self.lines.iter().map(|line| width(&line.text)).max().unwrap_or(0).max(self.title.len() + 1);
        match height {
            Some(height) if self.lines.len() > height => widest.clamp(CUT_WIDTH, WIDTH - INDENT),
            Some(_) => widest.min(WIDTH - INDENT),
            None => widest,
        }
    }

    /// Whether it gets a row to itself. A short drawing with no title would be read as part of its
    /// neighbours.
    fn stands_alone(&self) -> bool {
        self.title.is_empty() && self.lines.len() <= 7
    }

    /// At most `height` lines under the title, of which the first and last may tell of a cut.
    fn cropped(&self, height: usize) -> Vec<PanelLine> {
        let mut lines = self.lines.clone();
        if lines.len() > height {
            let start = self.focus.saturating_sub(height / 2).min(lines.len() - height);
            let end = start + height;
            let cut = |gone: &[PanelLine]| {
                let stands_for = gone.iter().fold(0usize, |sum, line| sum.saturating_add(line.stands_for));
                PanelLine {
                    style: Style::Dim,
                    text: format!("… {} cut", count(stands_for, "line")),
                    stands_for,
                }
            };
            if end < lines.len() {
                lines.splice(end - 1.., [cut(&self.lines[end - 1..])]);
            }
            if start > 0 {
                lines.splice(..=start, [cut(&self.lines[..=start])]);
            }
        }
        if !self.title.is_empty() {
            lines.insert(0, PanelLine { style: Style::Dim, text: format!("{}:", self.title), stands_for: 0 });
        }
        lines
    }
}

/// With no `height`, nothing is cut: not even a long line. The first row has the picture, so where room
/// is short it gets about three times that height: enough for a whole Sudoku.
pub fn lay_out(page: &mut Page, panels: &[Panel], height: Option<usize>) {
    let mut rows: Vec<Vec<(usize, &Panel)>> = Vec::new();
    for panel in panels.iter().filter(|panel| !panel.lines.is_empty()) {
        let columns = panel.columns(height);
        let has_room = |row: &&mut Vec<(usize, &Panel)>| {
            let taken: usize = row.iter().map(|(columns, _)| columns + GUTTER).sum();
            INDENT + taken + columns <= WIDTH && !row[0].1.stands_alone()
        };
        match rows.last_mut().filter(has_room) {
            Some(row) => row.push((columns, panel)),
            None => rows.push(vec![(columns, panel)]),
        }
    }
    for (index, row) in rows.iter().enumerate() {
        let height = height
            .map(|height| if index == 0 { height.max((3 * height + 1).min(12)) } else { height.max(3) });
        let cropped = row.iter().map(|(columns, panel)| {
            // A panel with no title has one line more to fill.
            (
                *columns,
                panel.cropped(height.map_or(usize::MAX, |it| it + usize::from(panel.title.is_empty()))),
            )
        });
        print_row(page, &cropped.collect::<Vec<_>>());
    }
}

fn print_row(page: &mut Page, row: &[(usize, Vec<PanelLine>)]) {
    let Some(height) = row.iter().map(|(_, lines)| lines.len()).max() else { return };
    page.gap();
    for index in 0..height {
        let cells = row.iter().map(|(columns, lines)| {
            let (style, text) = lines.get(index).map_or((Style::Plain, ""), |line| (line.style, &line.text));
            (style, padded(text, *columns) + &" ".repeat(GUTTER))
        });
        page.line(&[(Style::Plain, " ".repeat(INDENT))].into_iter().chain(cells).collect::<Vec<_>>());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cropping_keeps_the_line_that_matters_and_counts_the_rest() {
        let text: String = (1..=100).map(|number| format!("{number}\n")).collect();
        let excerpt = crate::text::excerpt(&text, 20);
        let shown = |target, height| -> Vec<String> {
            Panel::pointing("", &excerpt, Some(target))
                .cropped(height)
                .into_iter()
                .map(|it| it.text)
                .collect()
        };
        assert_eq!(shown(95, 5), ["… 93 lines cut", "  94", "> 95", "  96", "… 4 lines cut"]);
        assert_eq!(shown(1, 3), ["> 1", "  2", "… 98 lines cut"]);
        assert_eq!(shown(100, 3), ["… 98 lines cut", "  99", "> 100"]);
        assert_eq!(shown(2, 3), ["  1", "> 2", "… 98 lines cut"]);
    }
}
