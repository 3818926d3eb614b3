//! One value for another: a number that is off by one, a row for a column, arguments in the wrong order.
//!
//! In a file that mostly has `grid[row][col]`, a lone `grid[col][row]` is offered with its indices swapped. A
//! function that declares `spare` and never uses it is offered `spare` in the place of its other variables.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use super::edit::{Edit, EditKind};
use super::syntax::{SyntaxTree, ancestors, arguments, is_loop, operation, parts};
use crate::model::Language;

/// Parts of names that are easily typed for each other.
const COUNTERPARTS: [(&str, &str); 12] = [
    ("row", "col"),
    ("row", "column"),
    ("Row", "Col"),
    ("ROW", "COL"),
    ("height", "width"),
    ("r", "c"),
    ("R", "C"),
    ("x", "y"),
    ("X", "Y"),
    ("i", "j"),
    ("n", "m"),
    ("h", "w"),
];
/// A longer list is data.
const MOST_ITEMS: usize = 8;

pub fn edits(syntax: &SyntaxTree) -> Vec<Edit> {
    let mut edits = variables(syntax);
    let symbols: BTreeSet<&str> = syntax.nodes.iter().filter_map(|&node| symbol(syntax, node)).collect();
    for &node in &syntax.nodes {
        edits.extend(numbers(syntax, node));
        edits.extend(limits(syntax, node));
        edits.extend(call(syntax, node));
        edits.extend(indices(syntax, node));
        edits.extend(orders(syntax, node));
        edits.extend(missing_test(syntax, node, &symbols));
        if let Some(own) = symbol(syntax, node) {
            let weight = if syntax.source.matches(own).count() == 1 { 0.4 } else { 0.15 };
            let others = symbols.iter().take(MOST_ITEMS);
            edits.extend(others.map(|&other| Edit::new(node.byte_range(), other, EditKind::Value, weight)));
            edits.push(Edit::new(node.byte_range(), own.to_uppercase(), EditKind::Value, weight));
        }
    }
    edits
}

/// A condition that lacks one of its parts: a second symbol, or the lower end of a range.
fn missing_test(syntax: &SyntaxTree, node: Node, symbols: &BTreeSet<&str>) -> Vec<Edit> {
    let Some((left, operator, right)) = operation(node) else { return Vec::new() };
    let is_recursive = syntax.function_at(node.start_byte()).is_some_and(|function| function.is_recursive);
    let [or, and] = if syntax.language == Language::Python { ["or", "and"] } else { ["||", "&&"] };
    let (left, operator) = (syntax.text(left), operator.kind());
    let tests: Vec<(&str, String)> = match (operator, symbol(syntax, right)) {
        _ if !is_recursive => Vec::new(),
        ("==" | "===" | "!=" | "!==" | "~=", Some(_)) => {
            let joint = if operator.starts_with('=') { or } else { and };
            symbols
                .iter()
                .take(MOST_ITEMS)
                .map(|other| (joint, format!("{left} {operator} {other}")))
                .collect()
        }
        (">=", None) => vec![(or, format!("{left} < 0"))],
        (">", None) if syntax.language == Language::Matlab => vec![(or, format!("{left} < 1"))],
        _ => Vec::new(),
    };
    let mut edits = Vec::new();
    for (joint, test) in tests.iter().filter(|(_, test)| !syntax.surroundings(node).contains(test)) {
        let kind = if test.contains('<') { EditKind::Bound } else { EditKind::Value };
        edits.push(Edit::insert(node.end_byte(), format!(" {joint} {test}"), kind, 0.4));
    }
    edits
}

/// A string of one character, such as a maze's wall.
fn symbol<'a>(syntax: &SyntaxTree<'a>, node: Node) -> Option<&'a str> {
    let text = syntax.text(node);
    let is_literal = node.kind().contains("string") || node.kind().contains("char");
    (is_literal && text.len() == 3 && text.starts_with(['"', '\''])).then_some(text)
}

fn numbers(syntax: &SyntaxTree, node: Node) -> Vec<Edit> {
    let is_number = ["integer", "number"].iter().any(|kind| node.kind().contains(kind));
    let (Ok(number), Some(parent)) = (syntax.text(node).parse::<i64>(), node.parent()) else {
        return Vec::new();
    };
    if !is_number || number.abs() > 100 || parts(parent).len() > MOST_ITEMS + 1 {
        return Vec::new();
    }
    let operator = operation(parent).map_or("", |(_, operator, _)| operator.kind());
    let is_in_header = ancestors(node).take(5).any(|it| is_loop(it) && it.start_position().row == row(node));
    let is_first_index = |other: i64| other == i64::from(syntax.language == Language::Matlab);
    let mut edits = Vec::new();
    for other in [number - 1, number + 1] {
        let (kind, mut weight) = match operator {
            "+" | "-" if other == 1 => (EditKind::Step, 2.0),
            "+" | "-" => (EditKind::Step, 0.05),
            "*" | "/" | "//" | "%" => (EditKind::Step, 0.2),
            _ if is_in_header && (is_first_index(other) || (number == 8 && other == 9)) => {
                (EditKind::Bound, 2.0)
            }
            _ if is_in_header => (EditKind::Bound, 0.4),
            "<" | "<=" | ">" | ">=" if is_first_index(other) => (EditKind::Bound, 1.2),
            "<" | "<=" | ">" | ">=" | "==" | "===" => (EditKind::Bound, 0.5),
            _ if number == 8 && other == 9 => (EditKind::Bound, 1.5),
            _ => (EditKind::Value, 0.4),
        };
        if other < 0 && number >= 0 {
            weight /= 5.0;
        }
        if syntax.is_repeated(node) {
            weight *= 3.0;
        }
        edits.push(Edit::new(node.byte_range(), other.to_string(), kind, weight));
    }
    // A constant where the parameter was meant, such as `disk 1` for `disk n`.
    let first = syntax.function_at(node.start_byte()).and_then(|function| function.parameters.first());
    let is_plain = operator.is_empty() || syntax.text(parent).contains('"');
    if let Some(first) = first.filter(|_| is_plain && !is_in_header && number <= 1) {
        edits.push(Edit::new(node.byte_range(), first.as_str(), EditKind::Value, 0.08));
    }
    edits
}

fn row(node: Node) -> usize {
    node.start_position().row
}

fn off_by_one(node: Node, kind: EditKind, [down, up]: [f32; 2]) -> [Edit; 2] {
    [Edit::insert(node.end_byte(), " - 1", kind, down), Edit::insert(node.end_byte(), " + 1", kind, up)]
}

/// Moves the limit of a comparison, a range or a result by one.
fn limits(syntax: &SyntaxTree, node: Node) -> Vec<Edit> {
    let (limit, weight) = match (node.kind(), operation(node)) {
        (_, Some((_, operator, right))) if ["==", "==="].contains(&operator.kind()) => (Some(right), 0.2),
        ("range" | "range_expression", _) => (parts(node).pop(), 0.3),
        ("return_statement", _) => (parts(node).pop(), 0.08),
        _ if syntax.callee(node) == Some("range") => {
            (arguments(node).get(..2).map_or(arguments(node).pop(), |it| Some(it[1])), 0.3)
        }
        _ => (None, 0.0),
    };
    let is_sum = |limit: &Node| {
        let text = syntax.text(*limit);
        text.starts_with(char::is_alphabetic) && !["true", "false", "none"].contains(&&*text.to_lowercase())
    };
    limit
        .filter(is_sum)
        .map(|limit| off_by_one(limit, EditKind::Bound, [weight; 2]).into())
        .unwrap_or_default()
}

/// The arguments of a call of the student's own function: one that should step, or is missing or extra.
fn call(syntax: &SyntaxTree, node: Node) -> Vec<Edit> {
    let Some(callee) = syntax.own_callee(node) else { return Vec::new() };
    let given = arguments(node);
    let mut edits = Vec::new();
    let is_recursive = callee.bytes.contains(&node.start_byte());
    let stands_still =
        is_recursive && !syntax.text(node).contains(|c: char| "+-".contains(c) || c.is_ascii_digit());
    for (index, &argument) in given.iter().enumerate().filter(|(_, it)| it.kind() == "identifier") {
        let name = syntax.text(argument);
        let steps_elsewhere = ["+", "-"]
            .iter()
            .any(|sign| syntax.surroundings(node).replace(' ', "").contains(&format!("{name}{sign}1")));
        let is_own_place = callee.parameters.get(index).is_some_and(|parameter| parameter == name);
        let weight = match (stands_still && is_own_place, steps_elsewhere) {
            (true, true) => 4.0,
            (true, false) => 0.7,
            (false, true) => 0.12,
            (false, false) => 0.03,
        };
        edits.extend(off_by_one(argument, EditKind::Step, [weight; 2]));
        // The next row starts at its first column.
        if is_recursive && index > 0 && syntax.text(given[index - 1]).contains('+') {
            let first = if syntax.language == Language::Matlab { "1" } else { "0" };
            edits.push(Edit::new(argument.byte_range(), first, EditKind::Value, 0.6));
        }
    }
    if given.len() + 1 == callee.parameters.len() {
        let caller = syntax.function_at(node.start_byte()).map_or(&[][..], |it| &it.parameters);
        let absent = |name: &&String| given.iter().all(|&it| syntax.text(it) != name.as_str());
        for name in callee.parameters.iter().chain(caller).filter(absent) {
            edits.extend(
                given
                    .iter()
                    .map(|it| Edit::insert(it.start_byte(), format!("{name}, "), EditKind::Order, 2.5)),
            );
            edits.extend(
                given.last().map(|it| Edit::insert(it.end_byte(), format!(", {name}"), EditKind::Order, 3.0)),
            );
        }
    } else if given.len() == callee.parameters.len() + 1 {
        for pair in given.windows(2) {
            edits.push(Edit::new(pair[0].end_byte()..pair[1].end_byte(), "", EditKind::Order, 2.0));
        }
    }
    edits
}

/// `grid[col][row]` for `grid[row][col]`. The order that the file uses less is suspect.
fn indices(syntax: &SyntaxTree, node: Node) -> Option<Edit> {
    let is_index = |it: &Node| {
        ["subscript", "array_access", "index_expression"].iter().any(|k| it.kind().starts_with(k))
    };
    let (first, second) = match parts(node)[..] {
        [inner, second] if is_index(&node) && is_index(&inner) => (parts(inner).pop()?, second),
        _ if syntax.language == Language::Matlab && syntax.own_callee(node).is_none() => {
            match arguments(node)[..] {
                [first, second] => (first, second),
                _ => return None,
            }
        }
        _ => return None,
    };
    let mut edit = Edit::swap(syntax.source, first.byte_range(), second.byte_range(), 0.3);
    let count = |text: &str| syntax.source.matches(text).count();
    let (as_it_is, swapped) = (count(syntax.source.get(edit.bytes.clone())?), count(&edit.text));
    edit.weight *= if swapped >= as_it_is { 10.0 } else { 1.0 / as_it_is as f32 };
    Some(Edit { kind: EditKind::Name, ..edit })
}

/// Two items of a list of arguments or parameters, or of a pair, change places.
fn orders(syntax: &SyntaxTree, node: Node) -> Vec<Edit> {
    let callee = node.parent().and_then(|call| syntax.own_callee(call));
    let weight = match node.kind() {
        "arguments" | "argument_list" if callee.is_some() => 0.6,
        "arguments" | "argument_list" | "token_tree" => 0.12,
        "parameters" | "formal_parameters" | "parameter_list" | "function_arguments" => 0.1,
        "tuple" | "tuple_expression" | "expression_list" | "pattern_list" | "tuple_pattern" => 0.25,
        "array" | "list" | "array_pattern" | "initializer_list" | "row" | "multioutput_variable" => 0.2,
        _ => return Vec::new(),
    };
    let mut items = parts(node);
    items.retain(|item| !item.kind().contains("string"));
    if items.len() > MOST_ITEMS {
        return Vec::new();
    }
    let mut edits = Vec::new();
    for (index, &first) in items.iter().enumerate() {
        for (offset, &second) in items[index + 1..].iter().enumerate() {
            // An argument with the name of another parameter is likely misplaced, except in Hanoi.
            let is_misplaced = |place: usize, item: Node| {
                let parameter = callee.and_then(|callee| callee.parameters.get(place));
                parameter.is_some_and(|name| leading_name(syntax.text(item)) == name)
            };
            let crossed = is_misplaced(index, second) || is_misplaced(index + offset + 1, first);
            let are_alike = first.kind() == second.kind() || items.len() == 2;
            let factor = match (crossed, index > 0 || (offset == 0 && items.len() < 4), are_alike) {
                (true, ..) => 3.0,
                (false, true, true) => 1.0,
                _ => 0.25,
            };
            edits.push(Edit::swap(syntax.source, first.byte_range(), second.byte_range(), weight * factor));
        }
    }
    // Three pegs may all be in the wrong place.
    if let (Some(_), [.., a, b, c]) = (callee, &items[..])
        && items.len() > 3
        && [a, b, c].iter().all(|item| item.kind() == a.kind())
    {
        let (bytes, [a, b, c]) = (a.start_byte()..c.end_byte(), [a, b, c].map(|item| syntax.text(*item)));
        for turned in [[b, c, a], [c, a, b]] {
            edits.push(Edit::new(bytes.clone(), turned.join(", "), EditKind::Order, 0.3));
        }
    }
    edits
}

fn leading_name(text: &str) -> &str {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or_default()
}

fn are_counterparts(name: &str, other: &str) -> bool {
    let turns_into = |name: &str, other: &str, from: &str, to: &str| {
        let mut places = name.match_indices(from).map(|(at, _)| at);
        places.any(|at| [&name[..at], to, &name[at + from.len()..]].concat() == other)
    };
    COUNTERPARTS.iter().any(|(a, b)| turns_into(name, other, a, b) || turns_into(other, name, a, b))
}

/// Puts each of a function's other variables in the place of one, and swaps two on one line.
fn variables(syntax: &SyntaxTree) -> Vec<Edit> {
    let mut scopes: BTreeMap<Option<usize>, Vec<Node>> = BTreeMap::new();
    for &variable in &syntax.variables {
        let function = syntax.function_at(variable.start_byte());
        scopes.entry(function.map(|function| function.bytes.start)).or_default().push(variable);
    }
    let globals = scopes.get(&None).cloned().unwrap_or_default();
    let mut edits = Vec::new();
    for uses in scopes.values().filter(|uses| uses.len() <= 400) {
        let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
        for &used in uses {
            *counts.entry(syntax.text(used)).or_default() += 1;
        }
        let locals = counts.clone();
        counts.extend(
            globals.iter().map(|&it| syntax.text(it)).filter(|it| !locals.contains_key(it)).map(|it| (it, 0)),
        );
        let mut seen = BTreeSet::new();
        for (index, &used) in uses.iter().enumerate() {
            let name = syntax.text(used);
            let is_global =
                globals.iter().any(|&it| syntax.text(it) == name && it.start_byte() < used.start_byte());
            // The first use declares it.
            if seen.insert(name) && !is_global {
                continue;
            }
            let on_its_line: Vec<&str> =
                uses.iter().filter(|it| row(**it) == row(used)).map(|&it| syntax.text(it)).collect();
            for (&other, &count) in &counts {
                let weight = likelihood(syntax, used, other, count, &on_its_line);
                edits.push(Edit::new(used.byte_range(), other, EditKind::Name, weight));
            }
            if let Some(next) = uses.get(index + 1).filter(|next| row(**next) == row(used)) {
                let between = syntax.source.get(used.end_byte()..next.start_byte()).unwrap_or_default();
                // Words between two values make it a line of output.
                let is_output = between.contains(['"', '\'', '{']) && !between.contains(['=', '[']);
                let weight = if is_output { 0.6 } else { 0.03 };
                edits.push(Edit::swap(syntax.source, used.byte_range(), next.byte_range(), weight));
            }
        }
    }
    edits
}

/// How likely it is that `other`, which the function uses `count` times, was meant in the place of `used`.
fn likelihood(syntax: &SyntaxTree, used: Node, other: &str, count: usize, on_its_line: &[&str]) -> f32 {
    let name = syntax.text(used);
    let parameters = syntax.function_at(used.start_byte()).map_or(&[][..], |it| &it.parameters);
    let place = |name: &str| parameters.iter().position(|parameter| parameter == name);
    let is_container =
        |name: &str| ["[", "."].iter().any(|next| syntax.source.contains(&format!("{name}{next}")));
    let mut weight = match (place(name), place(other)) {
        _ if are_counterparts(name, other) => 0.25,
        _ if is_container(name) != is_container(other) => 0.005,
        (Some(a), Some(b)) if a > 0 && b > 0 => 0.1,
        _ if count == 0 => 0.015,
        _ => 0.04,
    };
    let on_line = |name: &str| on_its_line.iter().filter(|it| **it == name).count();
    if on_line(name) >= on_line(other) + 2 {
        weight *= 5.0;
    }
    // It is declared and never used.
    if count == 1 {
        weight *= 8.0;
    }
    if syntax.is_repeated(used) {
        weight *= 2.0;
    }
    weight
}
