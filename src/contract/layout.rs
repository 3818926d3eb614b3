//! A whole program's input and command line, as templates, and reading such an input back.

use std::sync::LazyLock;

use regex::Regex;

use super::operand::{Operand, Role};
use crate::model::Value;

static FIELD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\{([^{}]*)\}").expect("a valid pattern"));

/// Text with values in it: `{rows} {cols}\n{grid}`.
#[derive(Debug, Clone, PartialEq)]
pub struct Template(Vec<Piece>);

#[derive(Debug, Clone, PartialEq)]
enum Piece {
    Text(String),
    Field(Operand),
}

/// What a program finds on standard input. The case is always in its file too.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stdin {
    #[default]
    Case,
    FileName,
    Nothing,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Layout {
    /// `None` where a case is text already.
    pub input: Option<Template>,
    /// Between the cells of a row.
    pub separator: String,
    pub arguments: Vec<Template>,
    pub stdin: Stdin,
    /// The name under which the case lies in the working folder.
    pub file: String,
}

/// All that a whole program is given for one case.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ProgramInput {
    /// The case's file.
    pub text: String,
    pub stdin: String,
    pub arguments: Vec<String>,
}

impl Template {
    /// `operand` says what a word between braces stands for.
    pub fn parse(
        text: &str,
        mut operand: impl FnMut(&str) -> Result<Operand, String>,
    ) -> Result<Self, String> {
        let (mut pieces, mut done) = (Vec::new(), 0);
        for field in FIELD.find_iter(text) {
            pieces.push(Piece::Text(text[done..field.start()].to_owned()));
            pieces.push(Piece::Field(operand(field.as_str().trim_matches(['{', '}', ' ']))?));
            done = field.end();
        }
        pieces.push(Piece::Text(text[done..].to_owned()));
        if pieces.iter().any(|piece| matches!(piece, Piece::Text(text) if text.contains(['{', '}']))) {
            return Err("a brace has no partner. Write each value between two, as in {rows}".to_owned());
        }
        if text.contains("}{") {
            return Err("two values run together. Put a space or \\n between them".to_owned());
        }
        Ok(Self(pieces))
    }

    /// Just this value.
    pub fn field(operand: Operand) -> Self {
        Self(vec![Piece::Field(operand)])
    }

    /// What is on each line, in words: `the number of rows and the number of columns`, and then `the grid`.
    pub fn described(&self) -> Vec<String> {
        let mut lines = Vec::new();
        let mut line: Vec<String> = Vec::new();
        for piece in &self.0 {
            match piece {
                Piece::Field(Operand::Role(role)) => line.push(role.meaning().to_owned()),
                Piece::Field(operand) => line.push(format!("`{operand}`")),
                Piece::Text(text) => {
                    for part in text.split_inclusive('\n') {
                        line.extend((!part.trim().is_empty()).then(|| format!("`{}`", part.trim())));
                        lines.extend(part.ends_with('\n').then(|| std::mem::take(&mut line)));
                    }
                }
            }
        }
        lines.push(line);
        lines.iter().filter(|line| !line.is_empty()).map(|line| listed(line)).collect()
    }

    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Field(operand) => Some(operand),
            Piece::Text(_) => None,
        })
    }

    pub(super) fn fill(&self, separator: &str, value: impl Fn(&Operand) -> Value) -> String {
        let row = |cells: &Value| {
            let cells = cells.as_list().unwrap_or_default();
            cells.iter().map(Value::plain).collect::<Vec<_>>().join(separator)
        };
        let field = |operand: &Operand| match (operand.role(), value(operand)) {
            (Some(Role::Cells), cells) => row(&cells),
            (Some(role), Value::List(rows)) if role.is_grid() => {
                rows.iter().map(row).collect::<Vec<_>>().join("\n")
            }
            (_, other) => other.plain(),
        };
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Field(operand) => field(operand),
        };
        self.0.iter().map(piece).collect()
    }

    /// A word for each field, with any white space between them, if the template has only that between them.
    pub(super) fn words<'t>(&self, text: &'t str) -> Option<Vec<(&Operand, &'t str)>> {
        let has_text =
            self.0.iter().any(|piece| matches!(piece, Piece::Text(text) if !text.trim().is_empty()));
        let words: Vec<&str> = text.split_whitespace().collect();
        // The spaces round a lone text are a part of it.
        let fits = !has_text && words.len() > 1 && words.len() == self.operands().count();
        fits.then(|| self.operands().zip(words).collect())
    }

    /// The text of each field, if `text` could have been made from this template.
    pub(super) fn fields<'t>(&self, text: &'t str) -> Option<Vec<(&Operand, &'t str)>> {
        let mut pattern = String::new();
        for piece in &self.0 {
            pattern += &match piece {
                Piece::Text(text) => loose_pattern(text),
                Piece::Field(operand) => field_pattern(operand).to_owned(),
            };
        }
        let found = Regex::new(&format!(r"\A{pattern}\n*\z")).ok()?.captures(text)?;
        let texts = found.iter().skip(1).map(|field| field.map_or("", |field| field.as_str()));
        Some(self.operands().zip(texts).collect())
    }
}

/// `the start's row and column`, and not `the start's row and the start's column`.
fn listed(meanings: &[String]) -> String {
    let pairs = [(Role::StartRow, Role::StartCol, Role::Start), (Role::EndRow, Role::EndCol, Role::End)];
    let whole = pairs.iter().find(|(row, col, _)| meanings == [row.meaning(), col.meaning()]);
    whole.map_or_else(|| crate::text::list(meanings, "and"), |(.., pair)| pair.meaning().to_owned())
}

/// Matches `text` with any number of spaces where it has some, and before a line's end.
fn loose_pattern(text: &str) -> String {
    let one = |c: char| match c {
        ' ' => "[ \t]+".to_owned(),
        '\n' => "[ \t]*\n".to_owned(),
        _ => regex::escape(&c.to_string()),
    };
    text.chars().map(one).collect()
}

fn field_pattern(operand: &Operand) -> &'static str {
    match operand.role() {
        Some(role) if role.is_grid() => "((?s:.+?))",
        Some(Role::Start | Role::End) => r"([0-9]+[ \t]+[0-9]+)",
        Some(_) => r"(\S+?)",
        None => "(.*?)",
    }
}

impl std::fmt::Display for Template {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => f.write_str(text),
            Piece::Field(operand) => write!(f, "{{{operand}}}"),
        })
    }
}

impl Layout {
    /// Whether the case is on standard input, and nothing names its file.
    pub fn reads_stdin_only(&self) -> bool {
        self.stdin == Stdin::Case && self.arguments.is_empty()
    }

    /// Whether the command line is the same in every case, as a warm runtime needs it to be.
    pub fn has_fixed_arguments(&self) -> bool {
        let mut operands = self.arguments.iter().flat_map(Template::operands);
        operands.all(|operand| operand.role() == Some(Role::File))
    }

    pub fn operands(&self) -> impl Iterator<Item = &Operand> {
        self.input.iter().chain(&self.arguments).flat_map(Template::operands)
    }
}
