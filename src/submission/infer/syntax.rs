//! The few shapes that inference looks for among tokens: statements, argument lists, subscripts and literals.

use std::collections::BTreeSet;

use super::names::{GRID, Name, STEPS};
use crate::model::{Language, Value};
use crate::source::{Token, TokenKind};

/// Methods that index, as `[…]` does.
const GETTERS: [&str; 4] = ["get", "charAt", "at", "set"];
/// Calls of these look like subscripts.
const MATLAB_FUNCTIONS: [&str; 10] =
    ["size", "mod", "rem", "isequal", "zeros", "ones", "false", "min", "max", "ismember"];

/// What lies inside the bracket that `tokens` starts with, and what follows it.
pub fn bracketed(tokens: &[Token]) -> Option<(&[Token], &[Token])> {
    let span = tokens.first().map(|opener| opener.span).filter(|&span| span > 0)?;
    Some((tokens.get(1..span)?, tokens.get(span + 1..)?))
}

/// The parts between the commas that no bracket encloses.
pub fn items(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut items, mut start, mut index) = (Vec::new(), 0, 0);
    while let Some(token) = tokens.get(index) {
        if token.is(",") {
            items.push(&tokens[start..index]);
            start = index + 1;
        }
        index += token.span + 1;
    }
    items.extend(tokens.get(start..).filter(|last| !last.is_empty()));
    items
}

/// The arguments of the call that `tokens` starts with, by its function's name.
pub fn arguments(tokens: &[Token]) -> Option<Vec<&[Token]>> {
    let list = tokens.get(1..).filter(|rest| rest.first().is_some_and(|opener| opener.is("(")))?;
    Some(items(bracketed(list)?.0))
}

/// The indices after the name that `tokens` starts with, and what follows them. `m[r][c]`, `m[r, c]`,
/// `m.get(r).charAt(c)` and MATLAB's `m(r, c)` all have the indices `r` and `c`.
pub fn subscripts(tokens: &[Token], language: Language) -> (Vec<&[Token]>, &[Token]) {
    let openers: &[&str] = if language == Language::Matlab { &["(", "{"] } else { &["["] };
    let (mut indices, mut rest) = (Vec::new(), tokens.get(1..).unwrap_or_default());
    if language == Language::Matlab && tokens.first().is_some_and(|name| name.is_any(&MATLAB_FUNCTIONS)) {
        return (indices, rest);
    }
    loop {
        let list = match rest {
            [opener, ..] if opener.is_any(openers) => rest,
            [dot, getter, opener, ..] if dot.is(".") && getter.is_any(&GETTERS) && opener.is("(") => {
                &rest[2..]
            }
            _ => return (indices, rest),
        };
        let Some((inside, after)) = bracketed(list) else { return (indices, rest) };
        indices.extend(items(inside));
        rest = after;
    }
}

/// Each ends at a semicolon, at a block's brace, or at the end of a line that leaves no bracket open.
pub fn statements(tokens: &[Token]) -> Vec<&[Token]> {
    let (mut statements, mut start, mut index) = (Vec::new(), 0, 0);
    while let Some(token) = tokens.get(index) {
        let holds_values = index > start && tokens[index - 1].is_any(&["=", "]"]);
        let is_block = token.is_any(&["{", "}"]) && !holds_values;
        if is_block || token.is(";") {
            statements.push(&tokens[start..index]);
            (start, index) = (index + 1, index + 1);
            continue;
        }
        index = (index + token.span + 1).min(tokens.len());
        let last = &tokens[index - 1];
        if tokens.get(index).is_none_or(|next| next.line > last.line && !last.is_any(&["=", ","])) {
            statements.push(&tokens[start..index]);
            start = index;
        }
    }
    statements.retain(|statement| !statement.is_empty());
    statements
}

/// What stands before and after a statement's `=`, or the name and the body of a `#define`.
pub fn assignment(statement: &[Token]) -> Option<(&[Token], &[Token])> {
    if statement.len() > 2 && statement[0].is("#define") {
        return Some((&statement[1..2], &statement[2..]));
    }
    let mut index = 0;
    while !statement.get(index)?.is("=") {
        index += statement[index].span + 1;
    }
    Some((&statement[..index], &statement[index + 1..]))
}

/// The variable that the left side of an assignment names: `m` in `int m[N][N]`, `self.m` and `let m: Grid`.
pub fn assigned_name(target: &[Token]) -> Option<&str> {
    let (mut name, mut index) = (None, 0);
    while let Some(token) = target.get(index).filter(|token| !token.is(":")) {
        name = token.name().or(name);
        index += token.span + 1;
    }
    name
}

/// The variable that an expression only hands on: `m` in `m`, `&mut m`, `self.m` and `m.clone()`.
pub fn plain_variable(expression: &[Token]) -> Option<&str> {
    let is_filler = |token: &&Token| {
        token.is_any(&["&", "*", "mut", "self", "this", ".", "->", "clone", "copy", "to_vec", "(", ")"])
    };
    match expression.iter().filter(|token| !is_filler(token)).collect::<Vec<_>>()[..] {
        [only] => only.name(),
        _ => None,
    }
}

/// The variable or the field that `tokens` starts with: `width` in `width, …` and `maze->width, …`.
pub fn last_member(tokens: &[Token]) -> Option<&str> {
    match tokens {
        [_, dot, rest @ ..] if dot.is_any(&[".", "->"]) => last_member(rest),
        _ => tokens.first()?.name(),
    }
}

/// The literal that `tokens` starts with, and how many tokens it takes.
pub fn literal(tokens: &[Token]) -> Option<(Value, usize)> {
    let number = |token: &Token| {
        let digits = token.text.split(['u', 'i', 'L', '_']).next()?;
        digits.parse::<i64>().ok().filter(|_| token.kind == TokenKind::Number)
    };
    match tokens {
        [minus, next, ..] if minus.is("-") => Some((Value::int(-number(next)?), 2)),
        [token, ..] if token.kind == TokenKind::Text => Some((Value::text(&token.text), 1)),
        [token, ..] if token.is_any(&["true", "True"]) => Some((Value::Bool(true), 1)),
        [token, ..] if token.is_any(&["false", "False"]) => Some((Value::Bool(false), 1)),
        [token, ..] => Some((Value::int(number(token)?), 1)),
        [] => None,
    }
}

/// The variable that a statement types a grid into, whole or as in `grid.append([1, 0, 1])`.
pub fn typed_into(statement: &[Token]) -> Option<&str> {
    if let [grid, _, method, _, opener, cell, ..] = statement
        && method.is_any(&["append", "push"])
        && opener.is("[")
        && literal(std::slice::from_ref(cell)).is_some()
    {
        return grid.name();
    }
    let (target, value) = assignment(statement)?;
    let name = assigned_name(target).filter(|name| !Name::of(name).has(STEPS))?;
    let mut cells = typed_in_cells(value);
    // `int m[2][2] = {1, 0, 0, 1}` shows no rows, and is known for a grid only by how it is declared.
    let dimensions = target.iter().filter(|token| token.is("[")).count();
    if cells.is_empty() && (dimensions >= 2 || Name::of(name).has(GRID)) {
        cells = listed_literals(value);
    }
    // A grid of one symbol is only room for a case or for its answer.
    (cells.len() >= 4 && cells.iter().any(|cell| *cell != cells[0])).then_some(name)
}

/// The items of a list, or of a list of lists, that holds only literals.
fn listed_literals(expression: &[Token]) -> Vec<Value> {
    let items = expression.iter().filter(|token| !token.is_any(&["[", "]", "{", "}", ",", ";"]));
    let values = items.map(|item| Some(literal(std::slice::from_ref(item))?.0));
    values.collect::<Option<_>>().unwrap_or_default()
}

/// The cells of a grid that is typed into an expression, in order. Empty unless it holds at least two rows.
pub fn typed_in_cells(expression: &[Token]) -> Vec<Value> {
    let (mut cells, mut rows) = (Vec::new(), 0);
    for (index, token) in expression.iter().enumerate() {
        let next = expression.get(index + 1);
        let is_listed = index > 0 && expression[index - 1].is_any(&["[", "{", "(", ",", ";"]);
        match literal(&expression[index..]) {
            Some((Value::Text(row), _)) if row.chars().count() > 2 => {
                let symbols = row.replace("\\n", "").replace(['\n', '"'], "");
                // A sentence has more letters than a grid has kinds of cell.
                let letters: BTreeSet<char> = symbols.chars().filter(char::is_ascii_lowercase).collect();
                if letters.len() < 4 {
                    rows += 1 + usize::from(row.len() > 20);
                    cells.extend(symbols.chars().map(Value::text));
                }
            }
            Some((cell, _)) if is_listed || token.kind != TokenKind::Symbol => {
                let ends_row = |next: &Token| next.is_any(&["]", "}", ")", ";"]) || next.line > token.line;
                let follows_cell = index > 0 && !expression[index - 1].is_any(&["[", "{", "("]);
                rows += usize::from(follows_cell && next.is_some_and(ends_row));
                cells.extend((index == 0 || !expression[index - 1].is("-")).then_some(cell));
            }
            _ => {}
        }
    }
    // The threes that find a Sudoku box stand in rows too.
    let computes = |token: &Token| token.is_any(&["range", "zeros", "ones", "fill", "/", "//", "%"]);
    let is_computed = expression.iter().any(computes);
    // The steps to a cell's neighbours look like a small grid.
    let are_steps = cells.len() <= 18 && cells.contains(&Value::int(-1));
    if rows >= 2 && cells.len() >= 6 && !is_computed && !are_steps { cells } else { Vec::new() }
}
