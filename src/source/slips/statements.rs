//! A statement that is in the wrong place, or a declaration that is missing or extra.
//!
//! A statement of one line may be swapped with the next, removed, or moved into or out of a block. A `return`
//! at the end of a loop's body is the likeliest to belong after the loop.

use tree_sitter::Node;

use super::edit::{Edit, EditKind};
use super::returns::{dropped_result, early_return, missing_return};
use super::syntax::{SyntaxTree, ancestors, is_block, is_if, is_loop, is_return, parts, unwrapped};
use crate::model::Language;

pub fn edits(syntax: &SyntaxTree) -> Vec<Edit> {
    let mut edits = Vec::new();
    for &node in &syntax.nodes {
        if is_block(node) {
            let statements = parts(node);
            edits.extend(missing_return(syntax, node, &statements));
            edits.extend(moved_out(syntax, node, &statements));
            edits.extend(missing_global(syntax, node, &statements));
            for pair in statements.windows(2) {
                edits.extend(moved_in(syntax, pair[0], pair[1]));
                if pair.iter().all(|&statement| is_one_line(statement)) {
                    edits.push(Edit::swap(syntax.source, pair[0].byte_range(), pair[1].byte_range(), 0.1));
                }
            }
            for &statement in statements.iter().filter(|&&statement| is_one_line(statement)) {
                let stops =
                    ["return", "break", "continue"].iter().any(|it| syntax.text(statement).starts_with(it));
                edits.push(removal(syntax, statement, if stops { 0.15 } else { 0.05 }));
            }
        }
        if let Some(callee) = syntax.own_callee(node) {
            edits.extend(dropped_result(syntax, node, callee));
        }
        edits.extend(early_return(syntax, node));
        edits.extend(missing_prototype(syntax, node));
        edits.extend(declared_again(syntax, node));
    }
    edits
}

fn is_one_line(node: Node) -> bool {
    node.start_position().row == node.end_position().row
}

fn removal(syntax: &SyntaxTree, statement: Node, weight: f32) -> Edit {
    let line = syntax.line_of(statement);
    let is_alone = syntax.source[line.clone()].trim().trim_end_matches(';')
        == syntax.text(statement).trim_end_matches(';');
    let bytes =
        if is_alone { line.start..(line.end + 1).min(syntax.source.len()) } else { statement.byte_range() };
    Edit::new(bytes, "", EditKind::Logic, weight)
}

/// The last statement of a block belongs after the block.
fn moved_out(syntax: &SyntaxTree, block: Node, statements: &[Node]) -> Vec<Edit> {
    let (Some(&last), Some(owner)) = (statements.last(), block.parent()) else { return Vec::new() };
    let is_else = owner.kind() == "else_clause";
    let is_branch = is_loop(owner) || is_if(owner) || is_else;
    if !is_branch || !is_one_line(last) || last.start_position().row == owner.start_position().row {
        return Vec::new();
    }
    let outer_loop = ancestors(owner).find(|it| is_loop(*it));
    let is_early = is_return(unwrapped(last)) && (is_loop(owner) || (is_else && outer_loop.is_some()));
    let weight = if is_early { 4.0 } else { 0.25 };
    let line = syntax.line_of(last);
    let text = syntax.source[line.clone()].trim_start();
    let mut edits = Vec::new();
    if syntax.language == Language::Python {
        for outer in ancestors(owner).filter(|it| is_loop(*it) || is_if(*it)).take(3) {
            let start =
                if is_else && statements.len() == 1 { syntax.line_of(owner).start } else { line.start };
            edits.push(Edit::new(
                start..line.end,
                format!("{}{text}", syntax.margin(outer)),
                EditKind::Logic,
                weight,
            ));
        }
    } else if let Some(closing) = syntax.source.get(line.end + 1..owner.end_byte()) {
        let moved = format!("{closing}\n{}{text}", syntax.margin(owner));
        edits.push(Edit::new(line.start..owner.end_byte(), moved, EditKind::Logic, weight));
    }
    edits
}

/// A statement belongs at the end of the block before it.
fn moved_in(syntax: &SyntaxTree, compound: Node, next: Node) -> Vec<Edit> {
    let mut edits = Vec::new();
    let (line, mut outer) = (syntax.line_of(next), unwrapped(compound));
    if !is_one_line(next) || line.start < compound.end_byte() {
        return edits;
    }
    let text = syntax.source[line.clone()].trim_start();
    let weight = if is_return(unwrapped(next)) { 0.1 } else { 0.3 };
    while let Some(last) = parts(outer).pop().filter(|it| is_block(*it)).and_then(|block| parts(block).pop())
    {
        let moved = format!("{}{text}", syntax.margin(last));
        let after = syntax.source.get(last.end_byte()..line.start).and_then(|it| it.split_once('\n'));
        if let Some((rest_of_line, closers)) = after {
            let text = format!("{rest_of_line}\n{moved}\n{closers}");
            edits.push(Edit::new(
                last.end_byte()..line.end,
                text.trim_end_matches('\n'),
                EditKind::Logic,
                weight,
            ));
        }
        outer = unwrapped(last);
    }
    edits
}

/// A function changes a variable of the file, and has not said so.
fn missing_global(syntax: &SyntaxTree, block: Node, statements: &[Node]) -> Vec<Edit> {
    let is_body = block.parent().is_some_and(|owner| owner.kind() == "function_definition");
    let (Some(&first), Some(function)) = (statements.first(), syntax.function_at(block.start_byte())) else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    for &variable in syntax.variables.iter().filter(|it| is_body && function.bytes.contains(&it.start_byte()))
    {
        let name = syntax.text(variable);
        let is_changed = [" +=", " -=", &format!(" = {name} ")]
            .iter()
            .any(|it| syntax.text(block).contains(&format!("{name}{it}")));
        let words: &[&str] = match syntax.language {
            Language::Python if is_changed && !syntax.text(block).contains(&format!("{name} = 0")) => {
                &["global", "nonlocal"]
            }
            Language::Matlab
                if syntax.source.lines().any(|it| it.contains("global ") && it.contains(name)) =>
            {
                &["global"]
            }
            _ => &[],
        };
        for word in words.iter().filter(|word| !syntax.text(block).contains(**word)) {
            if !function.parameters.iter().any(|parameter| parameter == name) {
                let added = format!("{}{word} {name}\n", syntax.margin(first));
                edits.push(Edit::insert(syntax.line_of(first).start, added, EditKind::Value, 3.0));
            }
        }
    }
    edits
}

/// `int count = 0` in a function hides the field or the global that it was meant to set.
fn declared_again(syntax: &SyntaxTree, node: Node) -> Option<Edit> {
    let kinds = ["local_variable_declaration", "declaration", "lexical_declaration", "variable_declaration"];
    if !kinds.contains(&node.kind()) {
        return None;
    }
    syntax.function_at(node.start_byte())?;
    let variable = *syntax.variables.iter().find(|it| node.byte_range().contains(&it.start_byte()))?;
    let is_outer = |other: &Node| {
        syntax.text(*other) == syntax.text(variable) && syntax.function_at(other.start_byte()).is_none()
    };
    let is_set = syntax.source.get(variable.end_byte()..)?.trim_start().starts_with('=');
    (is_set && syntax.variables.iter().any(is_outer))
        .then(|| Edit::new(node.start_byte()..variable.start_byte(), "", EditKind::Value, 3.5))
}

/// A function of C or C++ that is called above its definition.
fn missing_prototype(syntax: &SyntaxTree, call: Node) -> Option<Edit> {
    let callee =
        syntax.own_callee(call).filter(|_| matches!(syntax.language, Language::C | Language::Cpp))?;
    let caller = syntax.function_at(call.start_byte())?;
    let (header, _) = syntax.source.get(callee.bytes.clone())?.split_once('{')?;
    let is_declared = syntax.source.get(..caller.bytes.start)?.contains(&format!("{}(", callee.name));
    let prototype = format!("{};\n", header.trim_end());
    (callee.bytes.start > caller.bytes.start && !is_declared)
        .then(|| Edit::insert(caller.bytes.start, prototype, EditKind::Syntax, 100.0))
}
