//! The types that C and C++ declarations give.
//!
//! C writes a type around its name. In `const char *names[3]` the base is `const char`, and the declarator
//! `*names[3]` has three layers: a pointer, an array and the name. The type is the base followed by the
//! declarator with the name cut out: `const char*[3]`.

use std::collections::HashMap;

use tree_sitter::Node;

use super::walker::{Header, Walker};
use super::{child_of_kind, children, children_of, field, one_line};
use crate::model::Language;
use crate::source::facts::Facts;
use crate::source::{Function, Parameter};

/// The declarators from this one in to the name.
pub fn layers(declarator: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(Some(declarator), |&outer| match outer.kind() {
        "reference_declarator" | "parenthesized_declarator" => children(outer).pop(),
        _ => field(outer, "declarator"),
    })
}

/// Whether a declaration or a pointer has a word such as `static` or `const`.
pub fn has_word(walker: &Walker, node: Node, word: &str) -> bool {
    children(node).into_iter().any(|part| walker.text(part) == word)
}

/// One spacing for a type: `char * * const` becomes `char** const`.
pub fn normalize_spacing(kind: &str) -> String {
    let mut kind = one_line(kind);
    for (loose, tight) in [(" *", "*"), (" &", "&"), (" [", "["), ("[ ", "["), (" ]", "]"), (" (", "(")] {
        kind = kind.replace(loose, tight);
    }
    kind
}

/// The base type of `declaration`, followed by `declarator` without the part `cut`.
pub fn declared_type(
    walker: &Walker,
    declaration: Node,
    declarator: Option<Node>,
    cut: Option<Node>,
) -> String {
    let mut written = String::new();
    if has_word(walker, declaration, "const") {
        written.push_str("const ");
    }
    let text = |range| walker.text.get(range).unwrap_or_default();
    if let Some(base) = field(declaration, "type") {
        // Of `struct Cell {...}`, only `struct Cell`.
        let last = field(base, "body").and(field(base, "name")).unwrap_or(base);
        written.push_str(text(base.start_byte()..last.end_byte()));
    }
    if let Some(declarator) = declarator {
        let whole = declarator.byte_range();
        let cut = cut.map_or(whole.end..whole.end, |cut| cut.byte_range());
        written.push_str(text(whole.start..cut.start).trim());
        written.push_str(text(cut.end..whole.end).trim());
    }
    normalize_spacing(&written)
}

/// What a function returns. `head` is the layer of `declarator` that holds its name and parameters.
pub fn return_type(walker: &Walker, declaration: Node, declarator: Node, head: Node) -> Option<String> {
    if let Some(trailing) = child_of_kind(head, "trailing_return_type") {
        return Some(normalize_spacing(walker.text(trailing).trim_start_matches("->")));
    }
    match field(declaration, "type") {
        Some(_) => Some(declared_type(walker, declaration, Some(declarator), Some(head))),
        None => (walker.facts.language == Language::C).then(|| "int".to_owned()),
    }
}

/// Whether the variable itself is constant: `char *const p` is, and `const char *p` is not.
pub fn is_constant(walker: &Walker, declaration: Node, declarator: Node) -> bool {
    let pointer = layers(declarator).filter(|layer| layer.kind() == "pointer_declarator").last();
    has_word(walker, pointer.unwrap_or(declaration), "const") || has_word(walker, declaration, "constexpr")
}

pub fn parameters(walker: &Walker, head: Node) -> Header {
    let list = children_of(head, "parameters").into_iter().filter(|&one| walker.text(one) != "void");
    Header {
        parameters: list.map(|one| parameter(walker, one, field(one, "declarator"))).collect(),
        variadic: walker.field_text(head, "parameters").is_some_and(|list| list.contains("...")),
        ..Header::default()
    }
}

pub fn parameter(walker: &Walker, declaration: Node, declarator: Option<Node>) -> Parameter {
    let optional =
        field(declaration, "default_value").is_some() || declaration.kind().starts_with("variadic_parameter");
    let Some(base) = field(declaration, "type") else {
        return Parameter { name: walker.text(declaration).to_owned(), kind: None, optional };
    };
    let declarator = match declarator {
        Some(initialised) if initialised.kind() == "init_declarator" => field(initialised, "declarator"),
        declarator => declarator,
    };
    let name = declarator.and_then(|it| layers(it).last()).filter(|name| name.kind().ends_with("identifier"));
    let kind = (walker.text(base) != "auto").then(|| declared_type(walker, declaration, declarator, name));
    Parameter { name: name.map_or("", |name| walker.text(name)).to_owned(), kind, optional }
}

/// A prototype may give default arguments, and say `static`, where the definition does not.
pub fn apply_default_arguments(facts: &mut Facts, functions: &mut [Function], prototypes: &[Header]) {
    let mut by_shape: HashMap<(&str, usize), Vec<&Header>> = HashMap::new();
    for prototype in prototypes {
        by_shape.entry((&prototype.name, prototype.parameters.len())).or_default().push(prototype);
    }
    for (function, &id) in functions.iter_mut().zip(&facts.function_scopes) {
        let scope = &mut facts.scopes[id];
        let Some(prototypes) = by_shape.get(&(function.name.as_str(), scope.parameters.len())) else {
            continue;
        };
        for prototype in prototypes {
            for (parameter, declared) in scope.parameters.iter_mut().zip(&prototype.parameters) {
                parameter.optional |= declared.optional;
            }
            function.parameters.clone_from(&scope.parameters);
            if prototype.qualifier == scope.class {
                function.is_method = prototype.is_method;
            }
        }
    }
}
