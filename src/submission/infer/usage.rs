//! What a function does with one of its variables, wherever it hands that on.
//!
//! In `def solve(m, a, b): return walk(m, a, b)` with `def walk(g, x, y): … g[y][x] … walk(g, x + 1, y)`, `m`
//! is subscripted twice, and `a` is a second index that is stepped. So `a` is a position's column.

use std::collections::BTreeSet;

use super::code::Code;
use super::syntax::{self, plain_variable};
use crate::source::Token;

#[derive(Debug, Default)]
pub struct Usage {
    pub is_used: bool,
    /// The most indices that it is given.
    pub depth: usize,
    /// How often it is the first of two indices, and how often the second.
    pub as_index: [usize; 2],
    /// It has something added or taken away on its way into a call.
    pub is_stepped: bool,
    /// Something is tested for being below it.
    pub is_bound: bool,
    pub is_tested_for_equality: bool,
    /// It is taken apart into two: `row, col = it`.
    pub is_unpacked: bool,
    /// Its methods and fields that are named.
    pub members: BTreeSet<String>,
}

impl Usage {
    /// `bodies` are the functions to look in.
    pub fn of(name: &str, bodies: &[&[Token]], code: &Code) -> Self {
        let names = other_names(name, bodies, code);
        let is_it = |token: &Token| token.name().is_some_and(|name| names.contains(name));
        let mut usage = Self::default();
        for body in bodies {
            for (index, token) in body.iter().enumerate().filter(|(_, token)| token.name().is_some()) {
                let (indices, rest) = syntax::subscripts(&body[index..], code.language);
                let is_function = code.outline.functions.iter().any(|function| function.name == token.text);
                // `new int[rows][cols]` and `bool seen[rows][cols]` give sizes, and look at no cell.
                let is_declared = index > 0 && body[index - 1].is_any(&["new", "int", "bool", "char"]);
                if let ([first, second], false) = (&indices[..], is_function || is_declared) {
                    usage.as_index[0] += usize::from(first.iter().any(is_it));
                    usage.as_index[1] += usize::from(second.iter().any(is_it));
                }
                let passed = syntax::arguments(&body[index..]).filter(|_| is_function).unwrap_or_default();
                let steps = |argument: &&[Token]| {
                    argument.len() > 2 && is_it(&argument[0]) && argument[1].is_any(&["+", "-"])
                };
                usage.is_stepped |= passed.iter().any(steps);
                if is_it(token) {
                    usage.depth = usage.depth.max(indices.len());
                    usage.note(&body[..index], &body[index + 1..], rest);
                }
            }
        }
        usage
    }

    /// One mention, by what stands `before` it, `after` its name, and `beyond` its subscripts.
    fn note(&mut self, mut before: &[Token], after: &[Token], beyond: &[Token]) {
        self.is_used = true;
        if let [rest @ .., object, _] = before
            && object.is_any(&["self", "this"])
        {
            before = rest;
        }
        let (previous, next) = (before.last(), after.first());
        let is_beside = |words: &[&str]| previous.into_iter().chain(next).any(|token| token.is_any(words));
        self.is_tested_for_equality |= is_beside(&["==", "===", "!=", "!==", "~="]);
        self.is_bound |= match before {
            [.., range, opener] if range.is("range") && opener.is("(") => true,
            [.., left, comparison] => comparison.is_any(&["<", ">=", ".."]) && left.name().is_some(),
            _ => false,
        };
        if let [dot, member, ..] = beyond
            && dot.is_any(&[".", "->"])
        {
            self.members.insert(member.text.clone());
        }
        if let [target @ .., equals] = before
            && equals.is("=")
            && next.is_none_or(|next| next.line > equals.line || next.is(";"))
        {
            let on_the_line = target.iter().rev().take_while(|token| token.line == equals.line).count();
            self.is_unpacked |= names_several(&target[target.len() - on_the_line..]);
        }
    }

    pub fn has_member(&self, list: &str) -> bool {
        list.split_whitespace().any(|member| self.members.contains(member))
    }

    /// Whether it is the row or the column of the cells that are looked at.
    pub fn index_place(&self) -> Option<usize> {
        let [first, second] = self.as_index;
        (first != second).then_some(usize::from(second > first))
    }
}

/// Whether the left side of an assignment ends as `r, c` and `let (r, c)` do, and not as `m[r, c]` does.
fn names_several(target: &[Token]) -> bool {
    let opener =
        (1..target.len()).find(|&at| target[at].span > 0 && at + target[at].span + 1 == target.len());
    let is_variable =
        |token: &Token| token.name().is_some() && !token.is_any(&["let", "const", "var", "auto"]);
    let is_one_cell = opener.is_some_and(|at| is_variable(&target[at - 1]));
    !is_one_cell && target.iter().rev().take(4).any(|token| token.is(","))
}

/// The name, and each that its value gets by being passed to a function or stored in a field.
fn other_names(name: &str, bodies: &[&[Token]], code: &Code) -> BTreeSet<String> {
    let mut renamings: Vec<(&str, &str)> = Vec::new();
    for body in bodies {
        for (target, value) in syntax::statements(body).into_iter().filter_map(syntax::assignment) {
            let is_whole = !target.iter().any(|token| token.span > 0 || token.is(","));
            renamings.extend(plain_variable(value).zip(syntax::assigned_name(target)).filter(|_| is_whole));
        }
        for (index, token) in body.iter().enumerate() {
            let Some(arguments) = syntax::arguments(&body[index..]) else { continue };
            for callee in code.outline.functions.iter().filter(|function| token.is(&function.name)) {
                let fits = callee.parameters.len() >= arguments.len();
                let pairs = arguments.iter().zip(&callee.parameters).filter(|_| fits);
                renamings.extend(pairs.filter_map(|(passed, it)| Some((plain_variable(passed)?, &*it.name))));
            }
        }
    }
    let mut names = BTreeSet::from([name.to_owned()]);
    while let Some((_, new)) =
        renamings.iter().find(|(old, new)| names.contains(*old) && !names.contains(*new))
    {
        names.insert((*new).to_owned());
    }
    names
}
