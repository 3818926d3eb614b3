//! Keeping a student's text from acting as a command in a CI log.
//!
//! GitHub's runner obeys a line that starts with `::`, and `##[` anywhere in a line; Azure's obeys `##vso[`.
//! Every format may end up in a log. JSON and XML escape one character of each mark, which a parser undoes.
//! Plain text gets a space, since the runner may overlook an invisible character.

use std::io::{self, Write};

use super::terminal;
use crate::text::symbol_for;

#[derive(Clone, Copy)]
pub enum LogSyntax {
    Text,
    Json,
    Xml,
}

/// Breaks up each command in `text`.
pub fn escaped(text: &str, syntax: LogSyntax) -> String {
    let (hashes, colons) = match syntax {
        LogSyntax::Text => ("## ", ": :"),
        LogSyntax::Json => ("#\\u0023", ":\\u003a"),
        LogSyntax::Xml => ("#&#35;", ":&#58;"),
    };
    let mut safe = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let is_command = line.contains("::") && terminal::without_colour(line).trim_start().starts_with("::");
        safe += &line.replacen("::", colons, usize::from(is_command));
    }
    if matches!(syntax, LogSyntax::Json) {
        safe = with_controls_escaped(&safe);
    }
    safe.replace("##[", &format!("{hashes}[")).replace("##vso[", &format!("{hashes}vso["))
}

/// JSON must escape only the controls below a space. A terminal acts on others too, such as U+009B.
fn with_controls_escaped(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        match symbol_for(c) {
            Some(_) => escaped += &format!("\\u{:04x}", u32::from(c)),
            None => escaped.push(c),
        }
    }
    escaped
}

/// Escapes whole lines on their way to `out`. Each format ends its last line.
pub struct EscapingWriter<'a> {
    out: &'a mut dyn Write,
    syntax: LogSyntax,
    unfinished: Vec<u8>,
}

impl<'a> EscapingWriter<'a> {
    pub fn new(out: &'a mut dyn Write, syntax: LogSyntax) -> Self {
        Self { out, syntax, unfinished: Vec::new() }
    }
}

impl Write for EscapingWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let end = bytes.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
        if end > 0 {
            self.unfinished.extend(&bytes[..end]);
            let lines = std::mem::take(&mut self.unfinished);
            self.out.write_all(escaped(&String::from_utf8_lossy(&lines), self.syntax).as_bytes())?;
        }
        self.unfinished.extend(&bytes[end..]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
