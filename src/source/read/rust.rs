//! Rust's items, patterns and macros.

use tree_sitter::Node;

use super::walker::{EVERYWHERE, Header, Walker};
use super::{child_of_kind, children, children_of, field, fields, find_all, one_line};
use crate::source::facts::{How, Meaning, ScopeRole, Term};
use crate::source::{Definition, Parameter, Variable};

/// The language or its library calls these methods of traits.
const CALLED_BACK: &[&str] =
    &["fmt", "next", "drop", "eq", "cmp", "partial_cmp", "from", "from_str", "index", "add"];

pub fn read<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    match node.kind() {
        "function_item" => {
            let name = walker.field_text(node, "name").unwrap_or_default();
            let header = Header {
                name: name.to_owned(),
                implicit: CALLED_BACK.contains(&name),
                ..header(walker, node)
            };
            let id = walker.function(node, header, &fields(node, "body"));
            walker.inside(id, |walker| declare_patterns(walker, node));
        }
        "closure_expression" => {
            let id = walker.lambda(node, header(walker, node), &fields(node, "body"));
            walker.inside(id, |walker| declare_patterns(walker, node));
        }
        "impl_item" | "trait_item" | "struct_item" | "enum_item" => class(walker, node),
        "type_item" => {
            let kind = one_line(walker.field_text(node, "type").unwrap_or_default());
            walker.list_type(walker.field_text(node, "name").unwrap_or_default(), Definition::Alias(kind));
            return false;
        }
        "field_declaration" | "const_item" | "static_item" => field_or_global(walker, node),
        "mod_item" => module(walker, node),
        "use_declaration" => import(walker, node),
        "let_declaration" | "let_condition" => return local_variable(walker, node),
        "for_expression" | "match_arm" => {
            bind_pattern(walker, node);
            return false;
        }
        "macro_invocation" => macro_call(walker, node),
        "macro_definition" => macro_definition(walker, node),
        "attribute_item"
        | "inner_attribute_item"
        | "function_signature_item"
        | "lifetime"
        | "label"
        | "enum_variant" => {}
        _ => return false,
    }
    true
}

fn class<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let plain = |kind: Node| {
        find_all(kind, &["type_identifier", "primitive_type"]).first().map(|&it| walker.text(it))
    };
    let name = field(node, "type").or(field(node, "name")).and_then(plain).unwrap_or_default();
    let bases = field(node, "trait").and_then(plain).map(str::to_owned);
    let class = walker.class(name, Vec::from_iter(bases), field(node, "body"));
    list_type(walker, node, class);
}

fn field_or_global<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let name = walker.field_text(node, "name").unwrap_or_default();
    let kind = walker.field_text(node, "type").map(one_line);
    walker.bind(name, Meaning::Variable(kind.clone()), EVERYWHERE);
    if !walker.scope().is_code() {
        let is_instance = node.kind() == "field_declaration";
        let is_locked = kind.as_ref().is_some_and(|it| it.contains("Mutex<") || it.contains("RwLock<"));
        let is_constant = !is_instance && !is_locked && child_of_kind(node, "mutable_specifier").is_none();
        walker.list_variable(Variable { kind, is_instance, is_constant, ..walker.variable(name) });
    }
    if let Some(value) = field(node, "value") {
        walker.assign(Term::name(name), value);
    }
}

fn module<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let name = walker.field_text(node, "name").unwrap_or_default();
    if field(node, "body").is_none() {
        walker.import(name, false);
    } else {
        walker.list_type(name, Definition::Namespace);
        let module = walker.open(ScopeRole::Namespace, name);
        walker.bind(name, Meaning::Scope(module), EVERYWHERE);
        walker.inside(module, |walker| walker.visit_field(node, "body"));
    }
}

fn local_variable<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    let Some(pattern) = field(node, "pattern") else { return false };
    let kind = walker.field_text(node, "type").map(one_line).filter(|_| pattern.kind() == "identifier");
    match field(node, "value") {
        Some(value) if pattern.kind() == "identifier" => walker.assign(walker.term(pattern), value),
        _ => walker.visit_field(node, "value"),
    }
    walker.visit_field(node, "alternative");
    let start = field(node, "value").unwrap_or(node).end_byte();
    for name in find_all(pattern, NAMES) {
        walker.declare(walker.text(name), kind.clone(), start);
    }
    true
}

/// The names that a `for` or an arm of a `match` gives to its body.
fn bind_pattern<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let (Some(pattern), Some(&body)) = (field(node, "pattern"), children(node).last()) else {
        return;
    };
    // A guard is part of the pattern's node, but binds nothing.
    let bound = if pattern.kind() == "match_pattern" { pattern.named_child(0) } else { Some(pattern) };
    for name in bound.into_iter().flat_map(|bound| find_all(bound, NAMES)) {
        walker.bind(walker.text(name), Meaning::Variable(None), name.byte_range());
        walker.bind(walker.text(name), Meaning::Variable(None), body.byte_range());
    }
}

fn macro_call<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let name = format!("{}!", walker.field_text(node, "macro").unwrap_or_default());
    let tokens = child_of_kind(node, "token_tree").map(|tree| tokens(walker, tree)).unwrap_or_default();
    if let ("include!", [_, file, ..]) = (name.as_str(), &tokens[..]) {
        walker.import(file.trim_matches('"'), true);
    }
    walker.record(Term::Name(name), How::Call(None), node.start_byte());
    walker.read_tokens(&tokens, &[], node.start_byte());
}

fn macro_definition<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let name = format!("{}!", walker.field_text(node, "name").unwrap_or_default());
    let id = walker.open(ScopeRole::Macro, &name);
    for body in children(node).into_iter().filter_map(|rule| field(rule, "right")) {
        let tokens = tokens(walker, body);
        walker.inside(id, |walker| {
            walker.read_tokens(&tokens, &[name.trim_end_matches('!')], node.start_byte())
        });
    }
}

fn list_type(walker: &mut Walker, node: Node, class: usize) {
    let name = walker.field_text(node, "name").unwrap_or_default();
    let Some(body) = field(node, "body").or((node.kind() == "struct_item").then_some(node)) else { return };
    match node.kind() {
        "struct_item" => {
            walker.list_type(name, Definition::Record);
            // The fields of `struct Cell(usize, usize)` are called 0 and 1.
            for (index, part) in fields(body, "type").into_iter().enumerate() {
                let kind = Some(one_line(walker.text(part)));
                walker.inside(class, |walker| {
                    let variable = walker.variable(&index.to_string());
                    walker.list_variable(Variable { kind, is_instance: true, ..variable });
                });
            }
        }
        "enum_item" if children(body).into_iter().any(|variant| field(variant, "body").is_some()) => {
            walker.list_type(name, Definition::Variants);
        }
        "enum_item" => {
            let variants = children(body).into_iter().filter_map(|it| walker.field_text(it, "name"));
            walker.list_type(name, Definition::Enum(variants.map(str::to_owned).collect()));
        }
        _ => {}
    }
}

const NAMES: &[&str] = &["identifier", "shorthand_field_identifier"];

fn header(walker: &Walker, node: Node) -> Header {
    let mut header =
        Header { returns: walker.field_text(node, "return_type").map(one_line), ..Header::default() };
    for one in children_of(node, "parameters").into_iter().filter(|one| one.kind() != "attribute_item") {
        let name = walker.field_text(one, "pattern").unwrap_or(walker.text(one));
        if one.kind() == "self_parameter" || name == "self" {
            header.is_method = true;
        } else {
            let kind = walker.field_text(one, "type").map(one_line);
            header.parameters.push(Parameter { name: name.to_owned(), kind, optional: false });
        }
    }
    header
}

/// The names inside parameters such as `(row, col): (usize, usize)`.
fn declare_patterns(walker: &mut Walker, node: Node) {
    let patterns =
        children_of(node, "parameters").into_iter().map(|one| field(one, "pattern").unwrap_or(one));
    for pattern in patterns.filter(|pattern| pattern.kind() != "identifier") {
        for name in find_all(pattern, NAMES) {
            walker.declare(walker.text(name), None, 0);
        }
    }
}

/// Other names are found by searching every file, so only an alias and a name from `std` need recording.
fn import(walker: &mut Walker, node: Node) {
    let path = walker.field_text(node, "argument").unwrap_or_default();
    if path.starts_with("std::") {
        return;
    }
    if let Some((package, _)) = path.split_once("::") {
        walker.record(Term::name(package).member(""), How::Mention, node.start_byte());
    }
    for alias in find_all(node, &["use_as_clause"]) {
        if let (Some(path), Some(name)) = (field(alias, "path"), walker.field_text(alias, "alias")) {
            let term = match walker.term(path) {
                Term::Name(item) => Term::name("crate").member(&item),
                term => term,
            };
            walker.bind(name, Meaning::Alias(term), EVERYWHERE);
        }
    }
}

fn tokens<'a>(walker: &Walker<'a>, tree: Node<'a>) -> Vec<&'a str> {
    let (mut tokens, mut waiting) = (Vec::new(), vec![tree]);
    while let Some(node) = waiting.pop() {
        if matches!(node.kind(), "token_tree" | "token_repetition") {
            waiting.extend(node.children(&mut node.walk()).collect::<Vec<_>>().into_iter().rev());
        } else if !node.is_extra() {
            tokens.push(walker.text(node));
        }
    }
    tokens
}
