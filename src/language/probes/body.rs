//! What the body of a function shows that one call of it can do. It settles what its calls alone leave open.

use tree_sitter::Node;

use super::syntax::{ProbeSyntax, ProbedFunction};
use crate::language::edits::descendants;
use crate::source::Outline;
use crate::trace::Body;

/// Parts of the names of the library functions that print a list, or look into it.
const PRINTING_WORDS: &[&str] = &["print", "puts", "log", "write", "format", "len", "size", "get", "empty"];
/// A move cannot be worked out from its number without one of these, a choice or a call.
const COMPUTING_OPERATORS: &[&str] = &["%", "%=", "&", "|", "^", "/", "//", ">>"];

pub fn read(function: &ProbedFunction, syntax: &dyn ProbeSyntax, outline: &Outline) -> Body {
    let nodes = descendants(function.body, |_| true);
    let is_simple = is_simple(function, &nodes, syntax, outline);
    Body {
        is_simple,
        is_closed: is_closed(function, &nodes),
        is_arithmetic: is_simple && is_arithmetic(function, &nodes),
        only_prints: is_simple && only_prints(function, &nodes),
        builds_on_call: builds_on_call(function, &nodes),
    }
}

fn is_name(node: &Node) -> bool {
    node.kind().ends_with("identifier")
}

fn kind_has(node: &Node, words: &[&str]) -> bool {
    node.kind().split('_').any(|word| words.contains(&word))
}

/// The last name before the arguments of a call, in a function, a method or a macro.
fn callee<'a>(function: &ProbedFunction<'a>, node: &Node) -> Option<&'a str> {
    if !kind_has(node, &["call", "invocation", "command"]) {
        return None;
    }
    let end = node.child_by_field_name("arguments").map(|arguments| arguments.start_byte());
    let head = match end {
        Some(end) => &function.text[node.start_byte()..end],
        None => function.text_of(*node).split('(').next()?,
    };
    head.split(|c: char| !c.is_alphanumeric() && c != '_').rfind(|word| !word.is_empty())
}

fn is_simple(function: &ProbedFunction, nodes: &[Node], syntax: &dyn ProbeSyntax, outline: &Outline) -> bool {
    let is_another =
        |name: &str| name != function.name && outline.functions.iter().any(|other| other.name == name);
    !nodes.iter().any(|node| {
        kind_has(node, &["for", "while", "loop", "goto"])
            || syntax.function_kinds().contains(&node.kind())
            || (is_name(node) && is_another(function.text_of(*node)))
    })
}

fn is_closed(function: &ProbedFunction, nodes: &[Node]) -> bool {
    let is_own = |name: &str| name == function.name || function.parameters.iter().any(|it| it.name == name);
    !nodes.iter().any(|node| {
        kind_has(node, &["assignment", "update", "yield", "throw", "raise", "command"])
            || (is_name(node) && !is_own(function.text_of(*node)))
    })
}

fn is_arithmetic(function: &ProbedFunction, nodes: &[Node]) -> bool {
    let holds_data =
        ["string", "char", "character", "list", "tuple", "array", "matrix", "subscript", "index", "pointer"];
    !nodes.iter().any(|node| {
        kind_has(node, &holds_data) && node.kind() != "argument_list"
            || callee(function, node).is_some_and(|name| name != function.name)
    })
}

fn only_prints(function: &ProbedFunction, nodes: &[Node]) -> bool {
    let is_harmless = |name: &str| {
        name == function.name || PRINTING_WORDS.iter().any(|word| name.to_lowercase().contains(word))
    };
    let computes = |node: &Node| {
        let is_operator = COMPUTING_OPERATORS.contains(&node.kind())
            && node.parent().is_some_and(|parent| kind_has(&parent, &["binary", "assignment"]));
        is_operator || callee(function, node).is_some_and(|name| !is_harmless(name))
    };
    // The one choice that it may make is whether to stop.
    let choices = ["if", "elif", "elseif", "?", "switch", "match"];
    nodes.iter().filter(|node| choices.contains(&node.kind())).count() <= 1 && !nodes.iter().any(computes)
}

fn builds_on_call(function: &ProbedFunction, nodes: &[Node]) -> bool {
    let own_calls = nodes.iter().filter(|node| callee(function, node) == Some(function.name));
    let Some(end) = own_calls.map(Node::end_byte).min() else { return false };
    let later = nodes.iter().filter(|node| is_name(node) && node.start_byte() >= end);
    let mut names: Vec<&str> = later.map(|node| function.text_of(*node)).collect();
    names.retain(|&name| name != function.name);
    names.sort_unstable();
    names.windows(2).any(|pair| pair[0] == pair[1])
}
