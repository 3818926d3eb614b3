//! Lines of 80 columns. All text passes through here, which makes a student's control codes harmless.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::text::visible;

pub const WIDTH: usize = 80;

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Plain,
    Bold,
    Dim,
    Good,
    Bad,
    Warning,
}

impl Style {
    fn paint(self, text: &str) -> String {
        let code = match self {
            _ if text.is_empty() => return String::new(),
            Self::Plain => return text.to_owned(),
            Self::Bold => "1",
            Self::Dim => "2",
            Self::Good => "1;32",
            Self::Bad => "1;31",
            Self::Warning => "1;33",
        };
        format!("\x1b[{code}m{text}\x1b[0m")
    }
}

#[derive(Default)]
pub struct Page {
    lines: Vec<String>,
}

impl Page {
    /// One line, however long, so that a command can be copied from it.
    pub fn line<T: AsRef<str>>(&mut self, parts: &[(Style, T)]) {
        let end = parts.iter().rposition(|(_, text)| !text.as_ref().trim().is_empty()).unwrap_or(0);
        let painted = parts.iter().take(end + 1).enumerate().map(|(index, (style, text))| {
            let text = if index == end { text.as_ref().trim_end_matches(' ') } else { text.as_ref() };
            style.paint(&one_line(text))
        });
        self.lines.push(painted.collect());
    }

    pub fn heading(&mut self, text: &str) {
        self.gap();
        self.line(&[(Style::Bold, text)]);
    }

    /// A styled label, then text that is wrapped at spaces and indented by `hang`.
    pub fn labelled(&mut self, style: Style, label: &str, text: &str, hang: usize) {
        let mut room = WIDTH.saturating_sub(width(label));
        let mut lead = (style, label.to_owned());
        for paragraph in text.trim_end().split('\n') {
            let mut rest = paragraph;
            loop {
                let (line, more) = split(rest, room);
                self.line(&[lead, (Style::Plain, line.to_owned())]);
                (lead, room, rest) = ((Style::Plain, " ".repeat(hang)), WIDTH - hang, more);
                if rest.is_empty() {
                    break;
                }
            }
        }
    }

    pub fn indented(&mut self, indent: usize, text: &str) {
        self.labelled(Style::Plain, &" ".repeat(indent), text, indent);
    }

    /// An empty line, unless there is one already.
    pub fn gap(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }

    pub fn height(&self) -> usize {
        self.lines.len()
    }

    pub fn finish(self) -> String {
        self.lines.join("\n").trim_end_matches('\n').to_owned() + "\n"
    }
}

/// The columns that `text` takes in a terminal: two for a Chinese character, none for a combining accent.
pub fn width(text: &str) -> usize {
    text.width()
}

/// At most `columns` wide, ending in `…` if anything was cut.
pub fn clipped(text: &str, columns: usize) -> String {
    if width(text) <= columns {
        return text.to_owned();
    }
    let mut kept = String::new();
    for character in text.chars() {
        kept.push(character);
        if width(&kept) >= columns {
            kept.pop();
            break;
        }
    }
    kept + "…"
}

/// Exactly `columns` wide.
pub fn padded(text: &str, columns: usize) -> String {
    let text = clipped(text, columns);
    format!("{text}{}", " ".repeat(columns.saturating_sub(width(&text))))
}

pub fn right_aligned(text: &str, columns: usize) -> String {
    format!("{}{text}", " ".repeat(columns.saturating_sub(width(text))))
}

/// Shows control codes and line ends as symbols, and turns tabs into spaces.
pub fn one_line(text: &str) -> String {
    let mut line = String::new();
    for (index, piece) in visible(text).replace('\n', "␊").split('\t').enumerate() {
        if index > 0 {
            line += &" ".repeat(8 - width(&line) % 8);
        }
        line += piece;
    }
    line
}

/// Breaks at the last space that fits. A `command in backticks` and a word that is too long stay whole.
pub fn split(text: &str, room: usize) -> (&str, &str) {
    let (mut quoted, mut space, mut column) = (false, None, 0);
    for (at, c) in text.char_indices() {
        if c == '`' {
            quoted = !quoted && text[at + 1..].chars().take(WIDTH).any(|c| c == '`');
        }
        if c == ' ' && !quoted && at > 0 && (column <= room || space.is_none()) {
            space = Some(at);
        }
        column += c.width().unwrap_or(1);
        if let Some(at) = space.filter(|_| column > room) {
            return (&text[..at], text[at..].trim_start_matches(' '));
        }
    }
    (text, "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_at_spaces_but_not_inside_a_command() {
        assert_eq!(split("one two three", 7), ("one two", "three"));
        assert_eq!(split("one two", 7), ("one two", ""));
        assert_eq!(split("run `apt install octave` now", 12), ("run", "`apt install octave` now"));
        assert_eq!(split("unbreakable word", 4), ("unbreakable", "word"));
    }

    #[test]
    fn wide_characters_take_two_columns_and_accents_none() {
        assert_eq!(padded("学生", 6), "学生  ");
        assert_eq!(padded("学生番号", 6), "学生… ");
        assert_eq!(padded("e\u{301}", 2), "e\u{301} ");
        assert_eq!(right_aligned("点", 3), " 点");
        assert_eq!(split("一二 三四 五", 9), ("一二 三四", "五"));
    }

    #[test]
    fn a_students_codes_do_not_reach_the_terminal() {
        let mut page = Page::default();
        page.line(&[(Style::Plain, "a\x1b[2J\tb\n::c")]);
        assert_eq!(page.finish(), "a␛[2J   b␊::c\n");
    }
}
