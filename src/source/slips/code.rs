//! A file as lines of words, which holds however broken it is, and where a complaint points in it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Language, Location, Source};

/// What a compiler or a runtime said.
pub struct ErrorMessage {
    pub message: String,
    pub detail: String,
    pub location: Option<Location>,
}

pub struct CodeLines<'a> {
    pub language: Language,
    pub text: &'a str,
    /// The lines that hold more than a comment.
    pub lines: Vec<CodeLine<'a>>,
    /// The complaint's own words, without the source that it quotes. Empty if there is none.
    pub said: String,
    pub blamed: Option<usize>,
    /// The line at which our grammar gives up.
    unparsed: Option<usize>,
    is_blamed_elsewhere: bool,
    line_starts: Vec<usize>,
    /// Comments, and the insides of strings.
    prose: Vec<Range<usize>>,
}

pub struct CodeLine<'a> {
    pub number: usize,
    pub start: usize,
    pub margin: &'a str,
    /// Never empty.
    pub words: Vec<Word<'a>>,
}

/// A name, a number, a string or a symbol. A quote that is never closed is a symbol.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub start: usize,
}

impl Word<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn bytes(&self) -> Range<usize> {
        self.start..self.end()
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }
}

impl<'a> CodeLine<'a> {
    pub fn first(&self) -> Word<'a> {
        self.words[0]
    }

    pub fn last(&self) -> Word<'a> {
        self.words[self.words.len() - 1]
    }

    pub fn depth(&self) -> usize {
        self.margin.chars().map(|c| if c == '\t' { 4 } else { 1 }).sum()
    }

    pub fn count(&self, word: &str) -> usize {
        self.words.iter().filter(|it| it.text == word).count()
    }
}

/// Matches a comment, as group 1, or a word.
fn lexer(language: Language) -> &'static Regex {
    fn of(comment: &str, strings: &str) -> Regex {
        let symbols = r"[=!]==|[-+*/<>=!~]=|&&|\|\||\+\+|--|->|=>|::|<<|>>|\S";
        let pattern = format!(r#"({comment})|{strings}|"(?:\\.|[^"\\\n])*"|\w+|{symbols}"#);
        Regex::new(&pattern).expect("a valid pattern")
    }
    const SLASHES: &str = r"//.*|(?s:/\*.*?\*/)";
    static PYTHON: LazyLock<Regex> =
        LazyLock::new(|| of("#.*", r#"(?s:""".*?"""|'''.*?''')|'(?:\\.|[^'\\\n])*'"#));
    // Straight after a name, a quote is a transpose.
    static MATLAB: LazyLock<Regex> = LazyLock::new(|| of(r"[%#].*|\.\.\..*", r"\B'(?:''|[^'\n])*'"));
    static RUST: LazyLock<Regex> = LazyLock::new(|| of(SLASHES, r"'(?:\\.|[^'\\\n])'"));
    static OTHERS: LazyLock<Regex> = LazyLock::new(|| of(SLASHES, r"`[^`\n]*`|'(?:\\.|[^'\\\n])*'"));
    match language {
        Language::Python => &PYTHON,
        Language::Matlab => &MATLAB,
        Language::Rust => &RUST,
        _ => &OTHERS,
    }
}

impl<'a> CodeLines<'a> {
    pub fn new(
        language: Language,
        source: &'a Source,
        complaint: Option<&ErrorMessage>,
        unparsed: Option<usize>,
    ) -> Self {
        let text = source.text.as_str();
        let location = complaint.and_then(|complaint| complaint.location.as_ref());
        let blamed = location.filter(|place| place.file == source.path).map(|place| place.line);
        let mut code = Self {
            language,
            text,
            lines: Vec::new(),
            said: complaint.map(|complaint| own_words(complaint, text)).unwrap_or_default(),
            blamed,
            unparsed,
            is_blamed_elsewhere: location.is_some() && blamed.is_none(),
            line_starts: [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect(),
            prose: Vec::new(),
        };
        for found in lexer(language).captures_iter(text) {
            match (found.get(1), found.get(0)) {
                (Some(comment), _) => code.prose.push(comment.start() + 1..comment.end()),
                (None, Some(word)) => code.add(Word { text: word.as_str(), start: word.start() }),
                (None, None) => {}
            }
        }
        code
    }

    fn add(&mut self, word: Word<'a>) {
        if word.text.len() > 1 && word.text.starts_with(['"', '\'', '`']) {
            self.prose.push(word.start + 1..word.end());
        }
        let number = self.line_at(word.start);
        match self.lines.last_mut().filter(|line| line.number == number) {
            Some(line) => line.words.push(word),
            None => {
                let start = self.line_starts[number - 1];
                let before = &self.text[start..word.start];
                let margin = &before[..before.len() - before.trim_start().len()];
                self.lines.push(CodeLine { number, start, margin, words: vec![word] });
            }
        }
    }

    pub fn line_at(&self, byte: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= byte)
    }

    /// The byte of a line's line end, or the end of the file.
    pub fn end_of(&self, line: &CodeLine) -> usize {
        self.line_starts.get(line.number).map_or(self.text.len(), |next| next - 1)
    }

    pub fn whole(&self, line: &CodeLine) -> Range<usize> {
        line.start..(self.end_of(line) + 1).min(self.text.len())
    }

    pub fn words(&self) -> impl Iterator<Item = Word<'a>> {
        self.lines.iter().flat_map(|line| line.words.iter().copied())
    }

    pub fn is_prose(&self, byte: usize) -> bool {
        let next = self.prose.partition_point(|prose| prose.end <= byte);
        self.prose.get(next).is_some_and(|prose| prose.contains(&byte))
    }

    /// The names and other words in the complaint.
    pub fn named(&self) -> BTreeSet<&str> {
        self.said.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect()
    }

    /// How likely the complaint is to be about this line, up to 1. A compiler often notices a line late.
    pub fn nearness(&self, line: usize) -> f32 {
        let place = |number: usize| self.lines.partition_point(|line| line.number < number) as isize;
        let near = |blamed: usize| match place(blamed) - place(line) {
            0 => 1.0,
            1 => 0.8,
            -1 | 2 | 3 => 0.15,
            _ => 0.02,
        };
        let by_complaint = match self.blamed {
            Some(blamed) => near(blamed),
            None if self.is_blamed_elsewhere => 0.01,
            None => 0.1,
        };
        self.unparsed.map_or(by_complaint, |unparsed| by_complaint.max(near(unparsed) * 0.6))
    }
}

fn own_words(complaint: &ErrorMessage, source: &str) -> String {
    let quotes_source = |said: &str| {
        let mut lines = source.lines().map(str::trim);
        lines.any(|line| line.len() > 3 && said.trim_end().ends_with(line))
    };
    let more = complaint.detail.lines().take(12).filter(|line| !quotes_source(line));
    [complaint.message.as_str()].into_iter().chain(more).collect::<Vec<_>>().join("\n")
}
