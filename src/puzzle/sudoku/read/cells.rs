//! Everything in a program's output that could be a cell of a grid, whatever frames it.

use std::borrow::Cow;
use std::ops::Range;

/// Cells on one line with no word between them.
pub struct Run {
    pub cells: Range<u32>,
    /// From 1.
    pub line: u32,
    /// Whether a word stands between this run and the one before.
    pub after_word: bool,
    /// Whether a whole line of words does.
    pub after_heading: bool,
}

#[derive(Default)]
pub struct CellStream {
    /// 0 is a blank. A wrong program can print numbers above 9.
    pub values: Vec<u8>,
    pub runs: Vec<Run>,
    /// The cells that follow a `:`, `=` or arrow, as values do in a listing.
    pub assigned: Vec<u32>,
}

impl CellStream {
    pub fn of(text: &str) -> Self {
        let mut scanner = Scanner::default();
        for line in rejoined(text).lines() {
            scanner.scan(line);
        }
        scanner.cells
    }

    pub fn in_run(&self, run: &Run) -> &[u8] {
        &self.values[run.cells.start as usize..run.cells.end as usize]
    }

    pub fn line_of(&self, cell: usize) -> usize {
        let run = self.runs.partition_point(|run| run.cells.end as usize <= cell);
        self.runs.get(run).map_or(0, |run| run.line as usize)
    }
}

#[derive(Default)]
struct Scanner {
    cells: CellStream,
    line: u32,
    run_start: usize,
    /// How many of the run's cells are a `.` or the like, which may be a blank or part of the frame.
    dots: usize,
    after_word: bool,
    after_heading: bool,
    assigning: bool,
}

impl Scanner {
    fn scan(&mut self, line: &str) {
        self.line += 1;
        let first_run = self.cells.runs.len();
        let (mut rest, mut has_words) = (line, false);
        while let Some(c) = rest.chars().next() {
            let mut length = c.len_utf8();
            match c {
                '0'..='9' | '.' => {
                    length = rest.bytes().take_while(|byte| matches!(byte, b'0'..=b'9' | b'.')).count();
                    self.number(&rest[..length]);
                    if let [b'e' | b'E', b'+', b'0', b'0', ..] = rest.as_bytes()[length..] {
                        length += 4;
                    }
                }
                ' ' | '"' | '\'' => {}
                '_' | '·' | '□' => self.dot(),
                _ if c.is_alphabetic() => match wrapper(rest) {
                    Some(wrapper) => length = wrapper,
                    None => {
                        length = rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len());
                        has_words = true;
                        self.word();
                    }
                },
                _ => self.assigning = matches!(c, ':' | '=' | '>' | '→'),
            }
            rest = &rest[length..];
        }
        self.end_run();
        self.after_heading |= has_words && self.cells.runs[first_run..].iter().all(|run| run.cells.len() < 9);
    }

    /// Digits and dots: `5`, `5.0`, `10`, `53..7....`, `0.003`.
    fn number(&mut self, text: &str) {
        if let &[digit @ b'0'..=b'9'] = text.as_bytes() {
            return self.push(digit - b'0');
        }
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        // A full stop may follow a packed row.
        let text = if matches!(digits, 9 | 81) { text.strip_suffix('.').unwrap_or(text) } else { text };
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        if matches!(whole.len(), 1 | 2) && fraction.bytes().all(|byte| byte == b'0') {
            self.push(whole.parse().unwrap_or(0));
        } else if matches!(text.len(), 1 | 3) || text.len() >= 9 {
            text.bytes().for_each(|byte| if byte == b'.' { self.dot() } else { self.push(byte - b'0') });
        } else {
            self.word();
        }
    }

    fn push(&mut self, value: u8) {
        if std::mem::take(&mut self.assigning) {
            self.cells.assigned.push(self.cells.values.len() as u32);
        }
        self.cells.values.push(value);
    }

    fn dot(&mut self) {
        self.dots += 1;
        self.cells.values.push(0);
    }

    fn word(&mut self) {
        self.end_run();
        (self.after_word, self.assigning) = (true, false);
    }

    fn end_run(&mut self) {
        let values = &mut self.cells.values;
        let length = values.len() - self.run_start;
        let digits = length - self.dots;
        if self.dots > 0 && (digits == 0 || (matches!(digits, 9 | 10) && length > 10 && length != 18)) {
            // The dots are a rule or a frame, since the row is whole without them.
            let run = values.split_off(self.run_start);
            values.extend(run.into_iter().filter(|&value| value != 0));
            let kept = self.cells.assigned.partition_point(|&cell| (cell as usize) < values.len());
            self.cells.assigned.truncate(kept);
        }
        if values.len() > self.run_start {
            self.cells.runs.push(Run {
                cells: self.run_start as u32..values.len() as u32,
                line: self.line,
                after_word: std::mem::take(&mut self.after_word),
                after_heading: std::mem::take(&mut self.after_heading),
            });
        }
        self.run_start = values.len();
        self.dots = 0;
    }
}

/// The length of a type's name that wraps one digit, as in `np.int64(5)` or `Some(5)`.
fn wrapper(text: &str) -> Option<usize> {
    let name = text.bytes().take(12).take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'.').count();
    let wraps = matches!(text.as_bytes()[name..], [b'(', b'0'..=b'9', b')' | b'.', ..]);
    // In `Int32Array(9) [` the digit is a length.
    (name > 0 && wraps && !text[name..].starts_with("(9) [")).then_some(name)
}

/// Puts a matrix back together that MATLAB has cut into `Columns 1 through 8` and `Column 9`.
/// Lines keep their numbers.
fn rejoined(text: &str) -> Cow<'_, str> {
    if !text.contains("Columns 1 ") {
        return Cow::Borrowed(text);
    }
    let mut lines: Vec<Cow<str>> = Vec::new();
    // The lines of the first piece, and how many of them the present piece has added to.
    let (mut rows, mut added, mut inside) = (Vec::new(), None, false);
    for line in text.lines() {
        let words = line.trim_start();
        if words.contains("Columns 1 ") {
            (rows, added, inside) = (Vec::new(), None, true);
            lines.push(Cow::Borrowed(""));
        } else if inside && words.starts_with("Column") {
            added = Some(0);
            lines.push(Cow::Borrowed(""));
        } else if !inside || !words.starts_with(|c: char| c.is_ascii_digit()) {
            inside &= words.is_empty();
            lines.push(Cow::Borrowed(line));
        } else if let Some(&row) = added.and_then(|done| rows.get(done)) {
            let joined: &mut Cow<str> = &mut lines[row];
            joined.to_mut().extend([" ", line]);
            added = added.map(|done| done + 1);
            lines.push(Cow::Borrowed(""));
        } else {
            inside = added.is_none();
            rows.push(lines.len());
            lines.push(Cow::Borrowed(line));
        }
    }
    Cow::Owned(lines.join("\n"))
}
