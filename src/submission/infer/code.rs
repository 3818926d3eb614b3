//! One submission's code as inference reads it: its outline beside its tokens.

use std::collections::{BTreeMap, BTreeSet};

use super::syntax::{self, assigned_name, assignment};
use crate::model::{Language, Source, Value, path};
use crate::source::{Function, Outline, Root, Token, TokenKind, tokens};

pub struct Code<'a> {
    pub language: Language,
    pub sources: &'a [Source],
    /// How many of the sources are the student's.
    pub own: usize,
    pub outline: &'a Outline,
    files: Vec<Vec<Token>>,
    /// The names that are only ever given one literal: `WALL = '#'`, `#define N 9`.
    pub constants: BTreeMap<String, Value>,
}

impl<'a> Code<'a> {
    pub fn new(language: Language, sources: &'a [Source], own: usize, outline: &'a Outline) -> Self {
        let files = sources.iter().map(|source| tokens(language, &source.text)).collect();
        let mut code = Self { language, sources, own, outline, files, constants: BTreeMap::new() };
        code.constants = code.find_constants();
        code
    }

    fn find_constants(&self) -> BTreeMap<String, Value> {
        let (mut constants, mut varying) = (BTreeMap::new(), BTreeSet::new());
        for (name, expression) in self.assignments() {
            match syntax::literal(expression).filter(|(_, length)| *length == expression.len()) {
                Some((value, _)) if constants.get(name).is_none_or(|known| *known == value) => {
                    constants.insert(name.to_owned(), value);
                }
                _ => _ = varying.insert(name),
            }
        }
        for pair in self.files.iter().flat_map(|file| file.windows(2)) {
            varying.extend(pair[0].name().filter(|_| pair[1].is_any(&["++", "--", "+=", "-="])));
            // `scanf("%d", &n)` and `cin >> n` give it a value too.
            varying.extend(pair[1].name().filter(|_| pair[0].is_any(&["&", ">>", "++"])));
        }
        let parameters = self.outline.functions.iter().flat_map(|function| &function.parameters);
        let parameters: BTreeSet<&str> = parameters.map(|parameter| parameter.name.as_str()).collect();
        let is_fixed = |name: &str| !name.contains(char::is_lowercase) || !parameters.contains(name);
        constants.retain(|name, _| !varying.contains(name.as_str()) && is_fixed(name));
        constants
    }

    pub fn files(&self) -> impl Iterator<Item = &[Token]> {
        self.files.iter().map(Vec::as_slice)
    }

    /// Each variable that is given a value as a whole, with the expression. `a = 1, b = 2` gives two.
    pub fn assignments(&self) -> Vec<(&str, &[Token])> {
        let mut found = Vec::new();
        for statement in self.files().flat_map(syntax::statements) {
            let Some((targets, values)) = assignment(statement) else { continue };
            let (targets, values) = (syntax::items(targets), syntax::items(values));
            let pairs: Vec<(&[Token], &[Token])> = if targets.len() > 1 && targets.len() == values.len() {
                targets.into_iter().zip(values).collect()
            } else {
                syntax::items(statement).into_iter().filter_map(assignment).collect()
            };
            for (target, value) in pairs {
                let sets_one_cell = target.iter().any(|token| token.span > 0) && value.len() <= 2;
                found.extend(assigned_name(target).filter(|_| !sets_one_cell).map(|name| (name, value)));
            }
        }
        found
    }

    /// The whole definition.
    pub fn body(&self, function: &Function) -> &[Token] {
        let file = &self.files[function.file];
        let place = |byte: usize| file.partition_point(|token| token.at < byte);
        &file[place(function.bytes.start)..place(function.bytes.end)]
    }

    /// The definitions of the functions that may run when this one does, its own among them.
    pub fn reached_bodies(&self, function: usize) -> Vec<&[Token]> {
        let reached = self.outline.functions_reached(Root::Function(function));
        reached.into_iter().map(|index| self.body(&self.outline.functions[index])).collect()
    }

    /// The files that a program needs, whole.
    pub fn needed_files(&self, root: Root) -> Vec<&[Token]> {
        self.outline.files_needed(root).into_iter().map(|file| self.files[file].as_slice()).collect()
    }

    /// The definitions of the functions that call themselves by name.
    pub fn self_calling_bodies(&self) -> Vec<&[Token]> {
        let calls_itself = |function: &&Function| {
            let is_its_name = |two: &&[Token]| two[0].is(&function.name) && two[1].is("(");
            self.body(function).windows(2).filter(is_its_name).count() > 1
        };
        self.outline.functions.iter().filter(calls_itself).map(|function| self.body(function)).collect()
    }

    /// The arguments of each call of `function` from outside itself.
    pub fn calls_of(&self, function: &Function) -> Vec<Vec<&[Token]>> {
        let class = function.owner.as_deref().and_then(|owner| owner.rsplit(['.', ':', '$']).next());
        let name = class.filter(|_| function.is_constructor).unwrap_or(&function.name);
        let mut calls = Vec::new();
        for (file, tokens) in self.files().enumerate() {
            for (index, token) in tokens.iter().enumerate().filter(|(_, token)| token.is(name)) {
                let is_inside = file == function.file && function.bytes.contains(&token.at);
                calls.extend(syntax::arguments(&tokens[index..]).filter(|_| !is_inside));
            }
        }
        calls
    }

    /// The literal or the constant that `tokens` starts with, and how many tokens it takes.
    pub fn value(&self, tokens: &[Token]) -> Option<(Value, usize)> {
        match tokens {
            [class, dot, rest @ ..] if class.name().is_some() && dot.is_any(&[".", "::", "->"]) => {
                self.value(&rest[..rest.len().min(1)]).map(|(value, length)| (value, length + 2))
            }
            _ => syntax::literal(tokens)
                .or_else(|| Some((self.constants.get(tokens.first()?.name()?)?.clone(), 1))),
        }
    }

    /// The literal that a demo passes to `function` at this place, if it passes one.
    pub fn demo_value(&self, function: &Function, place: usize) -> Option<Value> {
        let calls = self.calls_of(function);
        let mut passed = calls.iter().filter_map(|arguments| arguments.get(place));
        passed.find_map(|argument| {
            Some(self.value(argument).filter(|(_, length)| *length == argument.len())?.0)
        })
    }

    /// Whether this byte of a file lies in no function.
    pub fn is_top_level(&self, file: usize, at: usize) -> bool {
        self.outline.functions_in(file).iter().all(|function| !function.bytes.contains(&at))
    }

    /// The globals and fields that a grid is typed into, or that are made from those.
    pub fn typed_in_globals(&self) -> Vec<&str> {
        let is_global = |name: &str| self.outline.variables.iter().any(|variable| variable.name == name);
        let mut names = Vec::new();
        for (file, tokens) in self.files().enumerate().take(self.own) {
            for statement in syntax::statements(tokens) {
                let copy = || {
                    let (target, value) = assignment(statement)?;
                    assigned_name(target).filter(|_| value.iter().any(|token| token.is_any(&names)))
                };
                let Some(name) = syntax::typed_into(statement).or_else(copy) else { continue };
                let sets_global = is_global(name) && !self.makes_a_local(statement, name);
                if self.is_top_level(file, statement[0].at) || sets_global {
                    names.push(name);
                }
            }
        }
        names.retain(|name| !self.is_set_from_a_parameter(name));
        names
    }

    /// Whether a statement in a function gives its value to a new variable, and not to a global of that name.
    fn makes_a_local(&self, statement: &[Token], name: &str) -> bool {
        let Some((target, _)) = assignment(statement) else { return false };
        if target.iter().any(|token| token.is_any(&[".", "->", "::"])) {
            return false;
        }
        if self.language != Language::Python {
            return target[0].name().is_some_and(|first| first != name);
        }
        let declares =
            |statement: &&[Token]| statement[0].is("global") && statement.iter().any(|it| it.is(name));
        !self.files().flat_map(syntax::statements).any(|statement| declares(&statement))
    }

    /// Whether a caller can hand in this global or field, as through `this.grid = grid`.
    fn is_set_from_a_parameter(&self, name: &str) -> bool {
        self.outline.functions.iter().any(|function| {
            let is_parameter = |value: &str| function.parameters.iter().any(|it| it.name == value);
            syntax::statements(self.body(function)).into_iter().any(|statement| {
                let Some((target, value)) = assignment(statement) else { return false };
                let is_whole = target.last().is_some_and(|last| last.is(name));
                let is_field = target.len() > 1 || !is_parameter(name);
                is_whole
                    && is_field
                    && syntax::plain_variable(value).is_some_and(is_parameter)
                    && !self.makes_a_local(statement, name)
            })
        })
    }

    /// A header that is included in quotes, as one's own are, and is not among the files.
    pub fn missing_header(&self) -> Option<&str> {
        let pairs = self.files().flat_map(|file| file.windows(2));
        let quoted = pairs.filter(|two| two[0].is("#include") && two[1].kind == TokenKind::Text);
        let is_there =
            |name: &str| self.sources.iter().any(|it| path::file_name(&it.path) == path::file_name(name));
        quoted.map(|two| two[1].text.as_str()).find(|name| !name.starts_with("std") && !is_there(name))
    }

    /// Whether it, or a function that it calls, has a loop.
    pub fn loops(&self, function: usize) -> bool {
        self.reached_bodies(function).into_iter().flatten().any(Token::starts_a_loop)
    }

    /// Whether code outside any function decides something by a cell of a typed-in grid, as no demo does.
    pub fn script_tests_typed_in_cells(&self) -> bool {
        let typed_in = self.typed_in_globals();
        let is_a_cell = |two: &[Token]| two[0].is_any(&typed_in) && two[1].is_any(&["[", "("]);
        self.files().enumerate().take(self.own).any(|(file, tokens)| {
            syntax::statements(tokens).into_iter().any(|statement| {
                statement[0].is("if")
                    && self.is_top_level(file, statement[0].at)
                    && statement.windows(2).any(is_a_cell)
            })
        })
    }

    /// Whether the function reaches for a typed-in grid by its name, and is not handed it.
    pub fn works_on_typed_in_global(&self, function: usize) -> bool {
        let typed_in = self.typed_in_globals();
        self.outline.functions_reached(Root::Function(function)).into_iter().any(|index| {
            let function = &self.outline.functions[index];
            let is_parameter =
                |name: &str| function.parameters.iter().any(|parameter| parameter.name == name);
            let mut named = self.body(function).iter().filter_map(Token::name);
            named.any(|name| typed_in.contains(&name) && !is_parameter(name))
        })
    }
}
