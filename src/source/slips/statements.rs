//! A `return` that is missing, and a statement that is in the wrong place.

use tree_sitter::Node;

use super::edit::{Edit, EditKind};
use super::syntax::{
    FunctionSpan, SyntaxTree, ancestors, arguments, is_block, is_if, is_loop, is_return, parts, unwrapped,
};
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

fn returning(language: Language, value: &str) -> String {
    let end = if language == Language::Python { "" } else { ";" };
    format!("{}{end}", format!("return {value}").trim_end())
}

/// True and false, as this function writes them.
fn truths(language: Language, function: &FunctionSpan) -> [&'static str; 2] {
    match language {
        Language::Python => ["True", "False"],
        Language::C if !function.results.iter().any(|it| it == "true" || it == "false") => ["1", "0"],
        _ => ["true", "false"],
    }
}

/// A call whose result nobody looks at.
fn dropped_result(syntax: &SyntaxTree, call: Node, callee: &FunctionSpan) -> Vec<Edit> {
    let Some(parent) = call.parent() else { return Vec::new() };
    let is_statement =
        parent.kind() == "expression_statement" || is_block(parent) || parent.parent().is_none();
    if !is_statement {
        return Vec::new();
    }
    let (language, text, bytes) = (syntax.language, syntax.text(call), call.byte_range());
    let edit = |text: String, weight: f32| Edit::new(bytes.clone(), text, EditKind::Return, weight);
    let mut edits = Vec::new();
    if language == Language::Matlab {
        let first = arguments(call).first().map(|&argument| syntax.text(argument).to_owned());
        for output in callee.outputs.iter().chain(first.iter().filter(|_| !callee.outputs.is_empty())) {
            edits.push(edit(format!("{output} = {text}"), 4.0));
        }
        if callee.outputs.len() > 1 {
            edits.push(edit(format!("[{}] = {text}", callee.outputs.join(", ")), 5.0));
        }
    } else if callee.declares_result || !callee.results.is_empty() {
        edits.push(edit(format!("return {text}"), 4.0));
        let found = returning(language, truths(language, callee)[0]);
        let (bytes, tested) = match language {
            Language::Python => (bytes.clone(), format!("if {text}: {found}")),
            Language::Rust => (parent.byte_range(), format!("if {text} {{ {found} }}")),
            _ => (parent.byte_range(), format!("if ({text}) {found}")),
        };
        edits.push(Edit::new(bytes, tested, EditKind::Return, 3.0));
        let caller = syntax.function_at(call.start_byte()).map_or(&[][..], |it| &it.results);
        for total in caller.iter().filter(|result| is_variable(result)) {
            edits.push(edit(format!("{total} += {text}"), 1.5));
        }
    } else {
        edits.push(edit(format!("return {text}"), 0.1));
    }
    edits
}

fn is_variable(text: &str) -> bool {
    let is_constant = ["true", "false", "none", "null"].contains(&&*text.to_lowercase());
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !is_constant
}

/// Whether a statement ends in a `return`, at least on its last branch.
fn ends_in_return(syntax: &SyntaxTree, statement: Node) -> bool {
    let has_else = is_if(statement) && parts(statement).iter().any(|part| part.kind() == "else_clause");
    let last_line = syntax.text(statement).trim_end_matches(['}', ' ', '\t', '\n']).lines().last();
    is_return(statement) || (has_else && last_line.is_some_and(|line| line.contains("return")))
}

/// A function, or a base case, that runs on past its end.
fn missing_return(syntax: &SyntaxTree, block: Node, statements: &[Node]) -> Vec<Edit> {
    let (Some(&last), Some(owner)) = (statements.last(), block.parent()) else { return Vec::new() };
    let Some(function) = syntax.function_at(block.start_byte()) else { return Vec::new() };
    let is_body = !ancestors(owner).take_while(|it| it.start_byte() >= function.bytes.start).any(is_block);
    if ends_in_return(syntax, unwrapped(last)) || is_loop(owner) {
        return Vec::new();
    }
    let (language, mut edits) = (syntax.language, Vec::new());
    let has_result =
        language != Language::Matlab && (function.declares_result || !function.results.is_empty());
    let mut values: Vec<String> = Vec::new();
    let truths = truths(language, function);
    if function.results.iter().any(|it| truths.contains(&it.as_str())) || function.declares_result {
        values.extend(truths.iter().rev().map(|&truth| truth.to_owned()));
    }
    // What the function has been adding to is likely its result.
    let built_up =
        syntax.variables.iter().filter(|it| function.bytes.contains(&it.start_byte())).filter(|it| {
            let after = syntax.source.get(it.end_byte()..).unwrap_or_default().trim_start();
            ["+=", "++", ".append", ".push", "= 0", "= ["].iter().any(|step| after.starts_with(step))
        });
    values.extend(built_up.map(|&it| syntax.text(it).to_owned()));
    values.extend(["0".to_owned()].into_iter().filter(|_| has_result));
    values.extend(function.parameters.first().cloned().filter(|_| is_body && is_dynamic(language)));

    let is_used = [" = ", "(", "if ", "return "]
        .iter()
        .any(|it| syntax.source.contains(&format!("{it}{}(", function.name)));
    let weight = match (is_body, has_result) {
        _ if language == Language::Matlab => 0.0,
        // Running off the end of `main` is allowed.
        _ if function.name == "main" => 0.0,
        (true, true) => 3.0,
        (true, false) if !function.declares_result && is_dynamic(language) => {
            if is_used {
                2.0
            } else {
                0.5
            }
        }
        (false, true) => 0.15,
        _ => 0.0,
    };
    let end = syntax.source.get(last.end_byte()..).unwrap_or_default();
    let at = last.end_byte() + usize::from(end.starts_with(';'));
    let added = |value: &str| format!("\n{}{}", syntax.margin(last), returning(language, value));
    if weight > 0.0 {
        for (rank, value) in values.iter().enumerate() {
            edits.push(Edit::insert(at, added(value), EditKind::Return, weight / (1.0 + rank as f32 / 4.0)));
        }
        edits.extend(unreturned_value(syntax, unwrapped(last), weight));
    }
    if !is_body && !has_result && function.is_recursive {
        let is_base_case = !syntax.text(block).contains(&format!("{}(", function.name));
        edits.push(Edit::insert(at, added(""), EditKind::Return, if is_base_case { 1.5 } else { 0.1 }));
    }
    edits
}

fn is_dynamic(language: Language) -> bool {
    matches!(language, Language::Python | Language::JavaScript)
}

/// A last statement that only names or prints the result.
fn unreturned_value(syntax: &SyntaxTree, last: Node, weight: f32) -> Option<Edit> {
    if let (Some("print" | "log" | "println"), [value]) = (syntax.callee(last), &arguments(last)[..]) {
        return Some(Edit::new(
            last.byte_range(),
            format!("return {}", syntax.text(*value)),
            EditKind::Return,
            weight,
        ));
    }
    let kinds =
        ["identifier", "true", "false", "integer", "number", "binary", "boolean", "comparison", "literal"];
    let is_bare = kinds.iter().any(|kind| last.kind().contains(kind)) && syntax.language != Language::Rust;
    is_bare.then(|| Edit::insert(last.start_byte(), "return ", EditKind::Return, 6.0))
}

/// A `return` in a loop that should only go on to the next round, or that should first test its call.
fn early_return(syntax: &SyntaxTree, node: Node) -> Vec<Edit> {
    let Some(function) = syntax.function_at(node.start_byte()).filter(|_| is_return(node)) else {
        return Vec::new();
    };
    let mut edits = Vec::new();
    let end = if syntax.text(node).ends_with(';') { ";" } else { "" };
    if ancestors(node).any(is_loop) {
        edits.push(Edit::new(node.byte_range(), format!("continue{end}"), EditKind::Return, 0.3));
    }
    match parts(node)[..] {
        [call] if syntax.own_callee(call).is_some() => {
            let (text, found) =
                (syntax.text(call), returning(syntax.language, truths(syntax.language, function)[0]));
            let tested = match syntax.language {
                Language::Python => format!("if {text}: {found}"),
                Language::Rust => format!("if {text} {{ {found} }}"),
                _ => format!("if ({text}) {found}"),
            };
            let weight = if ancestors(node).any(is_loop) { 2.0 } else { 0.3 };
            edits.push(Edit::new(node.byte_range(), tested, EditKind::Return, weight));
            edits.push(Edit::new(node.start_byte()..call.start_byte(), "", EditKind::Return, 0.3));
        }
        [] => {
            for result in &function.results {
                edits.push(Edit::new(
                    node.byte_range(),
                    format!("return {result}{end}"),
                    EditKind::Return,
                    2.0,
                ));
            }
        }
        _ => {}
    }
    edits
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
