//! The shape of one `.m` file: its functions, its blocks and its variables.

use std::collections::HashSet;
use std::ops::Range;

use crate::source::matlab::tokens::{Kind, MatlabToken, OCTAVE_KEYWORDS, is_among, tokens};

const OPENERS: &str = "if for parfor while switch try do unwind_protect spmd classdef function";
pub const CLASS_BLOCKS: &str = "properties methods events enumeration";
const OCTAVE_FUNCTIONS: &str = "printf puts fputs fdisp fflush stdin stdout columns rows ostrsplit";

pub struct MatlabFile<'a> {
    pub text: &'a str,
    pub tokens: Vec<MatlabToken<'a>>,
    /// Those that are not nested in another, each with its range of tokens.
    pub functions: Vec<(&'a str, Range<usize>)>,
    /// Each `arguments` block's tokens, with its `end`.
    pub argument_blocks: Vec<Range<usize>>,
    pub class: Option<&'a str>,
    pub is_script: bool,
    /// Whether every block and bracket is closed.
    pub is_balanced: bool,
}

impl<'a> MatlabFile<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut file = Self {
            text,
            tokens: tokens(text),
            functions: Vec::new(),
            argument_blocks: Vec::new(),
            class: None,
            is_script: true,
            is_balanced: true,
        };
        // Either every function has its `end`, or none has.
        file.is_balanced = (file.read_blocks(true) || file.read_blocks(false))
            && file.tokens.iter().all(|token| token.kind != Kind::Open || token.close.is_some());
        let mut outside = vec![true; file.tokens.len()];
        file.functions.iter().for_each(|(_, tokens)| outside[tokens.clone()].fill(false));
        let is_code = |token: &MatlabToken| !matches!(token.kind, Kind::Stop | Kind::Hash);
        let has_code =
            file.tokens.iter().zip(outside).any(|(token, is_outside)| is_outside && is_code(token));
        file.is_script = file.class.is_none() && (has_code || file.functions.is_empty());
        file
    }

    /// The text of a token, or nothing beyond either end.
    pub fn at(&self, index: usize) -> &'a str {
        self.tokens.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.at(index.wrapping_sub(1))
    }

    /// The index of the token that ends the statement that `index` is in.
    pub fn stop(&self, index: usize) -> usize {
        (index..self.tokens.len()).find(|&at| self.tokens[at].kind == Kind::Stop).unwrap_or(self.tokens.len())
    }

    pub fn bytes(&self, tokens: &Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].start..self.tokens[tokens.end - 1].end()
    }

    pub fn line(&self, token: &MatlabToken) -> usize {
        self.text[..token.start].matches('\n').count() + 1
    }

    fn read_blocks(&mut self, functions_end: bool) -> bool {
        self.functions.clear();
        self.argument_blocks.clear();
        let mut open: Vec<usize> = Vec::new();
        let mut is_balanced = true;
        for index in 0..self.tokens.len() {
            let MatlabToken { kind, text, .. } = self.tokens[index];
            let around = open.last().map_or("", |&opener| self.at(opener));
            let stands_alone = kind == Kind::Name && index > 0 && self.tokens[index - 1].kind == Kind::Stop;
            let opens = match kind {
                Kind::Keyword => is_among(text, OPENERS),
                _ if !stands_alone => false,
                _ if around == "classdef" => is_among(text, CLASS_BLOCKS),
                _ => {
                    text == "arguments"
                        && (self.stop(index) == index + 1
                            || is_among(self.at(index + 2), "Input Output Repeating"))
                }
            };
            if text == "classdef" && opens {
                let name =
                    self.tokens.get(index + 1).and_then(|attributes| attributes.close).unwrap_or(index);
                self.class = Some(self.at(name + 1));
            }
            if text == "function" && opens && (open.is_empty() || !functions_end) {
                if !functions_end && let Some((_, last)) = self.functions.last_mut() {
                    last.end = index;
                }
                self.functions.push((self.function_name(index), index..self.tokens.len()));
            }
            if opens && (functions_end || text != "function") {
                open.push(index);
            } else if kind == Kind::Keyword && (text.starts_with("end") || text == "until") {
                match open.pop().map(|opener| (opener, self.at(opener))) {
                    Some((opener, "arguments")) => self.argument_blocks.push(opener..index + 1),
                    Some((_, "function")) if open.is_empty() => {
                        self.functions.last_mut().into_iter().for_each(|(_, tokens)| tokens.end = index + 1);
                    }
                    closed => is_balanced &= closed.is_some(),
                }
            }
        }
        is_balanced && open.is_empty()
    }

    /// The tokens of each statement that is in no function and no block, and of the first line of each block.
    pub fn script_statements(&self) -> Vec<Range<usize>> {
        let (mut statements, mut start, mut depth) = (Vec::new(), 0, 0);
        while start < self.tokens.len() {
            let stop = self.stop(start);
            let is_in_function = self.functions.iter().any(|(_, tokens)| tokens.contains(&start));
            if stop > start && !is_in_function {
                statements.extend((depth == 0).then_some(start..stop));
                for keyword in self.tokens[start..stop].iter().filter(|token| token.kind == Kind::Keyword) {
                    depth += i32::from(is_among(keyword.text, OPENERS));
                    depth -= i32::from(keyword.text.starts_with("end") || keyword.text == "until");
                }
            }
            start = stop + 1;
        }
        statements
    }

    fn function_name(&self, keyword: usize) -> &'a str {
        let after_outputs =
            self.tokens.get(keyword + 1).and_then(|list| list.close).unwrap_or(keyword + 1) + 1;
        self.at(if self.at(after_outputs) == "=" { after_outputs + 1 } else { keyword + 1 })
    }

    /// The names that it gives a value to anywhere, as variables or parameters.
    pub fn variables(&self) -> HashSet<&'a str> {
        let mut declares = false;
        let mut variables = HashSet::new();
        for (index, token) in self.tokens.iter().enumerate() {
            match token.kind {
                Kind::Keyword => declares = is_among(token.text, "global persistent function"),
                Kind::Stop => declares = false,
                Kind::Name => {
                    let list = token.inside.filter(|&open| self.at(open) == "[");
                    let last = list.or(Some(index + 1)).and_then(|open| self.tokens.get(open)?.close);
                    let is_parameter = token.inside.is_some_and(|open| self.before(open) == "@");
                    if declares
                        || is_parameter
                        || self.at(index + 1) == "="
                        || last.is_some_and(|last| self.at(last + 1) == "=")
                    {
                        variables.insert(token.text);
                    }
                }
                _ => {}
            }
        }
        variables.retain(|variable| self.functions.iter().all(|(name, _)| name != variable));
        variables
    }

    /// Those of our probes do not count.
    pub fn has_persistent_variables(&self) -> bool {
        let declares =
            |pair: &[MatlabToken]| pair[0].text == "persistent" && !pair[1].text.starts_with("gradewright_");
        self.tokens.windows(2).any(declares)
    }

    /// The names of functions elsewhere that it calls with brackets.
    pub fn calls(&self) -> impl Iterator<Item = &'a str> {
        let variables = self.variables();
        let is_local = |name| self.functions.iter().any(|(local, _)| *local == name);
        let called = self.tokens.windows(2).filter_map(|pair| match (pair[0].kind, pair[1].kind) {
            (Kind::Name, Kind::Words) => Some(pair[0].text),
            (Kind::Name, Kind::Open) if pair[1].text == "(" => Some(pair[0].text),
            (Kind::Operator, Kind::Name) if pair[0].text == "@" => Some(pair[1].text),
            _ => None,
        });
        called.filter(move |&name| !variables.contains(name) && !is_local(name))
    }

    /// The first thing in it that only Octave accepts, and its line.
    pub fn octave_only(&self, own_names: &HashSet<&str>) -> Option<(&'a str, usize)> {
        self.tokens.iter().enumerate().find_map(|(index, token)| {
            let what = match (token.kind, token.text) {
                (Kind::Hash, _) => "#",
                (Kind::Keyword, word) if is_among(word, OCTAVE_KEYWORDS) => word,
                (Kind::Name, word) if is_among(word, OCTAVE_FUNCTIONS) && self.at(index + 1) == "(" => {
                    Some(word).filter(|word| !own_names.contains(word))?
                }
                (Kind::Operator, "!" | "!=" | "+=" | "-=" | "*=" | "/=" | "^=" | "**") => token.text,
                (Kind::Operator, "+" | "-")
                    if self.before(index) == token.text && self.stop(index) == index + 1 =>
                {
                    if token.text == "+" { "++" } else { "--" }
                }
                _ => return None,
            };
            Some((what, self.line(token)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::MatlabFile;

    #[test]
    fn finds_functions_with_and_without_their_ends() {
        let names = |text| {
            let file = MatlabFile::new(text);
            (
                file.is_script,
                file.is_balanced,
                file.functions.iter().map(|(name, _)| *name).collect::<Vec<_>>(),
            )
        };
        let nested = "x = a(end);\nfunction [p, q] = a(n)\nfunction inner, end\nend\nfunction b\nend";
        assert_eq!(names(nested), (true, true, vec!["a", "b"]));
        assert_eq!(names("% note\nfunction r = a\nif 1, end\nfunction b()\n"), (false, true, vec!["a", "b"]));
        assert_eq!(names("function a\nend\na"), (true, true, vec!["a"]));
        assert!(!names("if x\ndisp(1)").1);
    }
}
