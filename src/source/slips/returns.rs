//! A `return` that is missing, too early, or without its value.
//!
//! A search that has the statement `solve(row + 1, col)` drops that call's result. It is offered
//! `return solve(row + 1, col)`, and `if solve(row + 1, col): return True`.

use tree_sitter::Node;

use super::edit::{Edit, EditKind};
use super::syntax::{
    FunctionSpan, SyntaxTree, ancestors, arguments, is_block, is_if, is_loop, is_return, parts, unwrapped,
};
use crate::model::Language;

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

/// The statement that returns true if `call` does.
fn passing_on(call: &str, language: Language, function: &FunctionSpan) -> String {
    let found = returning(language, truths(language, function)[0]);
    match language {
        Language::Python => format!("if {call}: {found}"),
        Language::Rust => format!("if {call} {{ {found} }}"),
        _ => format!("if ({call}) {found}"),
    }
}

/// A call whose result nobody looks at.
pub fn dropped_result(syntax: &SyntaxTree, call: Node, callee: &FunctionSpan) -> Vec<Edit> {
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
        let statement = if language == Language::Python { call } else { parent };
        edits.push(Edit::new(
            statement.byte_range(),
            passing_on(text, language, callee),
            EditKind::Return,
            3.0,
        ));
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
pub fn missing_return(syntax: &SyntaxTree, block: Node, statements: &[Node]) -> Vec<Edit> {
    let (Some(&last), Some(owner)) = (statements.last(), block.parent()) else { return Vec::new() };
    let Some(function) = syntax.function_at(block.start_byte()) else { return Vec::new() };
    let is_body = !ancestors(owner).take_while(|it| it.start_byte() >= function.bytes.start).any(is_block);
    if ends_in_return(syntax, unwrapped(last)) || is_loop(owner) {
        return Vec::new();
    }
    let (language, mut edits) = (syntax.language, Vec::new());
    let has_result =
        language != Language::Matlab && (function.declares_result || !function.results.is_empty());
    let values = likely_results(syntax, function, has_result, is_body);
    let weight = match (is_body, has_result) {
        _ if language == Language::Matlab => 0.0,
        // Running off the end of `main` is allowed.
        _ if function.name == "main" => 0.0,
        (true, true) => 3.0,
        (true, false) if is_dynamic(language) && result_is_used(syntax, function) => 2.0,
        (true, false) if is_dynamic(language) => 0.5,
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

/// What a missing `return` may have been meant to give, the likeliest first.
fn likely_results(
    syntax: &SyntaxTree,
    function: &FunctionSpan,
    has_result: bool,
    is_body: bool,
) -> Vec<String> {
    let mut values = Vec::new();
    let [yes, no] = truths(syntax.language, function);
    if function.declares_result || function.results.iter().any(|it| it == yes || it == no) {
        values.extend([no.to_owned(), yes.to_owned()]);
    }
    // What the function has been adding to is likely its result.
    for &variable in syntax.variables.iter().filter(|it| function.bytes.contains(&it.start_byte())) {
        let after = syntax.source.get(variable.end_byte()..).unwrap_or_default().trim_start();
        if ["+=", "++", ".append", ".push", "= 0", "= ["].iter().any(|step| after.starts_with(step)) {
            values.push(syntax.text(variable).to_owned());
        }
    }
    if has_result {
        values.push("0".to_owned());
    }
    if is_body && is_dynamic(syntax.language) {
        values.extend(function.parameters.first().cloned());
    }
    values
}

fn result_is_used(syntax: &SyntaxTree, function: &FunctionSpan) -> bool {
    let uses = [" = ", "(", "if ", "return "].map(|before| format!("{before}{}(", function.name));
    uses.iter().any(|call| syntax.source.contains(call))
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
pub fn early_return(syntax: &SyntaxTree, node: Node) -> Vec<Edit> {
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
            let tested = passing_on(syntax.text(call), syntax.language, function);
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
