//! The definitions, declarations and macros of C and C++.

use tree_sitter::Node;

use super::term::{path, unquoted};
use super::walker::{EVERYWHERE, Header, Walker};
use super::{child_of_kind, children, children_of, field, fields, find_all, one_line, tokens};
use crate::source::facts::{Facts, How, Meaning, Role, Term};
use crate::source::{Function, Parameter};

pub fn read<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    let at = node.start_byte();
    match node.kind() {
        "preproc_include" => {
            walker.import(unquoted(walker.field_text(node, "path").unwrap_or_default()), true)
        }
        "preproc_def" | "preproc_function_def" => definition(walker, node),
        "function_definition" => return function(walker, node),
        "lambda_expression" => {
            let header = field(node, "declarator").map(|head| parameters(walker, head)).unwrap_or_default();
            walker.lambda(node, header, &fields(node, "body"));
        }
        "class_specifier" | "struct_specifier" | "union_specifier" if field(node, "body").is_some() => {
            let name = walker.field_text(node, "name").unwrap_or_default();
            let bases =
                child_of_kind(node, "base_class_clause").map(|list| find_all(list, &["type_identifier"]));
            let bases = bases.into_iter().flatten().map(|base| walker.text(base).to_owned()).collect();
            let class = walker.class(name, bases, field(node, "body"));
            walker.bind(name, Meaning::Scope(class), EVERYWHERE);
        }
        "namespace_definition" => {
            let Some(name) = walker.field_text(node, "name") else { return false };
            let namespace = walker.open(Role::Namespace, name);
            walker.bind(name, Meaning::Scope(namespace), EVERYWHERE);
            walker.inside(namespace, |walker| walker.visit_field(node, "body"));
        }
        "declaration" | "field_declaration" => {
            walker.visit_field(node, "type");
            fields(node, "declarator").into_iter().for_each(|declarator| declare(walker, node, declarator));
            walker.visit_field(node, "default_value");
            walker.visit_field(node, "value");
        }
        "type_definition" | "alias_declaration" => alias(walker, node),
        "for_range_loop" => {
            let Parameter { name, kind, .. } = parameter(walker, node, field(node, "declarator"));
            walker.bind(&name, Meaning::Variable(kind), node.byte_range());
            if let Some(items) = field(node, "right") {
                walker.store(Term::Name(name), Term::Element(Box::new(walker.term(items))), Vec::new(), at);
            }
            return false;
        }
        "assignment_expression" => {
            let (Some(target), Some(value)) = (field(node, "left"), field(node, "right")) else {
                return false;
            };
            walker.visit_receiver(target);
            walker.record(walker.term(target), How::Mention, at);
            walker.assign(walker.term(target), value);
        }
        "new_expression" | "compound_literal_expression" => {
            let Some(kind) = field(node, "type") else { return false };
            walker.call(path(walker.text(kind)), field(node, "arguments").or(field(node, "value")), at);
        }
        "field_initializer" => {
            let name = node.named_child(0).map_or(Term::Unknown, |name| walker.term(name));
            walker.call(
                Term::Typed(name.last_name().unwrap_or_default().to_owned()).member("new"),
                node.named_child(1),
                at,
            );
        }
        // `make_unique<T>(...)` constructs a `T`.
        "template_function" if walker.text(node).starts_with("make_") => {
            for kind in find_all(node, &["type_identifier"]) {
                walker.record(walker.term(kind), How::Call(None), at);
            }
        }
        "sizeof_expression" | "decltype" | "using_declaration" | "lambda_capture_specifier" => {}
        _ => return false,
    }
    true
}

/// Another name for a type, as a class that inherits from it.
fn alias<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let (Some(kind), Some(name)) = (field(node, "type"), field(node, "name").or(field(node, "declarator")))
    else {
        return;
    };
    walker.visit(kind);
    let base =
        find_all(kind, &["type_identifier", "field_declaration_list"]).first().map(|&base| walker.text(base));
    if let Some(name) = layers(name).last().map(|name| walker.text(name)) {
        walker.class(name, Vec::from_iter(base.filter(|&base| base != name).map(str::to_owned)), None);
    }
}

fn definition(walker: &mut Walker, node: Node) {
    let name = walker.field_text(node, "name").unwrap_or_default();
    let mut ignored: Vec<&str> =
        children_of(node, "parameters").into_iter().map(|it| walker.text(it)).collect();
    ignored.push(name);
    let body = tokens::split(walker.field_text(node, "value").unwrap_or_default());
    let id = walker.open(Role::Macro, name);
    walker.bind(name, Meaning::Scope(id), node.end_byte()..usize::MAX);
    walker.inside(id, |walker| {
        walker.scope().variadic = true;
        walker.read_tokens(&body, &ignored, node.start_byte());
    });
}

/// The declarators from this one in to the name.
fn layers(declarator: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(Some(declarator), |&outer| match outer.kind() {
        "reference_declarator" | "parenthesized_declarator" => children(outer).pop(),
        _ => field(outer, "declarator"),
    })
}

/// The part that holds the name and parameters, if this declares a function and not a pointer to one.
fn function_head(declarator: Node) -> Option<Node> {
    let head = layers(declarator).filter(|layer| layer.kind() == "function_declarator").last()?;
    field(head, "declarator").filter(|name| name.kind() != "parenthesized_declarator").map(|_| head)
}

fn header(walker: &mut Walker, node: Node, head: Node) -> Header {
    let written = walker.field_text(head, "declarator").unwrap_or_default();
    let (qualifier, name) =
        written.rsplit_once("::").map_or((None, written), |(path, name)| (Some(path), name));
    let name: String = name.split_whitespace().collect();
    let returns = field(node, "type").and_then(|kind| walker.text.get(kind.start_byte()..head.start_byte()));
    let is_static = children(node).into_iter().any(|word| walker.text(word) == "static");
    let qualifier = qualifier.map(|path| path.split('<').next().unwrap_or(path).trim().to_owned());
    let is_namespace = |id: usize| walker.facts.scopes[id].role == Role::Namespace;
    let is_member = qualifier.as_ref().is_some_and(|owner| !walker.facts.named(owner).any(is_namespace));
    Header {
        implicit: name.starts_with("operator") || name.starts_with('~'),
        name,
        returns: returns.map(one_line),
        is_method: !is_static && (is_member || walker.scope().role == Role::Class),
        qualifier,
        ..parameters(walker, head)
    }
}

fn function<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    // In C, `main() {...}` with no type parses as a type followed by brackets.
    let Some(head) = field(node, "declarator").and_then(function_head) else {
        return untyped_function(walker, node);
    };
    // A macro such as `FOR(i, n) {...}` looks like a definition.
    if walker.scope().is_code() && field(node, "type").is_none() {
        return false;
    }
    let body: Vec<Node> = child_of_kind(node, "field_initializer_list")
        .into_iter()
        .chain(field(node, "body").or(child_of_kind(node, "try_statement")))
        .collect();
    let mut header = header(walker, node, head);
    let is_friend = node.parent().is_some_and(|parent| parent.kind() == "friend_declaration");
    header.is_method &= !is_friend;
    let is_dead_main = header.name == "main" && is_switched_off(walker, node);
    if !body.is_empty() && !is_dead_main {
        walker.function(node, header, &body);
    }
    true
}

/// Under an `#ifdef TEST` that only the student's own command turns on.
fn is_switched_off(walker: &Walker, node: Node) -> bool {
    let guard = node.parent().filter(|parent| walker.text(*parent).starts_with("#ifdef"));
    guard.and_then(|guard| walker.field_text(guard, "name")).is_some_and(|name| {
        let is_a_switch =
            ["TEST", "DEMO", "DEBUG", "MAIN", "STANDALONE", "LOCAL"].iter().any(|it| name.contains(it));
        is_a_switch && !walker.text.contains(&format!("define {name}"))
    })
}

fn untyped_function<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    let name = walker.text(node).split('(').next().unwrap_or_default().trim();
    let is_word = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_function = is_word && !walker.scope().is_code();
    if is_function {
        let header = Header { name: name.to_owned(), variadic: true, ..Header::default() };
        walker.function(node, header, &fields(node, "body"));
    }
    is_function
}

fn parameters(walker: &Walker, head: Node) -> Header {
    let list = children_of(head, "parameters").into_iter().filter(|&one| walker.text(one) != "void");
    Header {
        parameters: list.map(|one| parameter(walker, one, field(one, "declarator"))).collect(),
        variadic: walker.field_text(head, "parameters").is_some_and(|list| list.contains("...")),
        ..Header::default()
    }
}

fn parameter(walker: &Walker, declaration: Node, declarator: Option<Node>) -> Parameter {
    let optional = field(declaration, "default_value").is_some() || walker.text(declaration).contains("...");
    let Some(kind) = field(declaration, "type") else {
        return Parameter { name: walker.text(declaration).to_owned(), kind: None, optional };
    };
    let declarator = declarator
        .map(|it| if it.kind() == "init_declarator" { field(it, "declarator").unwrap_or(it) } else { it });
    let name = declarator.and_then(|it| layers(it).last()).filter(|name| name.kind().ends_with("identifier"));
    let whole = declarator.map_or(0..0, |declarator| declarator.byte_range());
    let cut = name.map_or(whole.end..whole.end, |name| name.byte_range());
    let part = |range| walker.text.get(range).unwrap_or_default();
    let is_const =
        child_of_kind(declaration, "type_qualifier").is_some_and(|word| walker.text(word) == "const");
    let base = field(kind, "body").and(field(kind, "name")).unwrap_or(kind);
    let written = format!(
        "{}{}{}{}",
        if is_const { "const " } else { "" },
        walker.text(base),
        part(whole.start..cut.start).trim(),
        part(cut.end..whole.end).trim()
    );
    let kind = (walker.text(kind) != "auto").then(|| one_line(&written));
    Parameter { name: part(cut).to_owned(), kind, optional }
}

fn declare<'a>(walker: &mut Walker<'a>, node: Node<'a>, declarator: Node<'a>) {
    let at = declarator.start_byte();
    let class = Term::Typed(walker.field_text(node, "type").unwrap_or_default().to_owned()).member("new");
    let head = function_head(declarator);
    if let Some(head) = head {
        // In a function, `Maze maze(rows);` is an object, though it parses as a prototype.
        let names_only = children_of(head, "parameters").iter().all(|&one| {
            field(one, "declarator").is_none()
                && field(one, "type").is_some_and(|it| it.kind() != "primitive_type")
        });
        let is_object = walker.scope().is_code()
            && names_only
            && !children_of(head, "parameters").is_empty()
            && field(node, "type").is_some_and(|kind| kind.kind() != "primitive_type");
        if !is_object {
            let mut header = header(walker, node, head);
            header.qualifier = (walker.scope().role == Role::Class).then(|| walker.scope().name.clone());
            return walker.prototypes.push(header);
        }
    }
    let is_extern = children(node).into_iter().any(|word| walker.text(word) == "extern");
    let Parameter { name, kind, .. } =
        parameter(walker, node, head.and_then(|it| field(it, "declarator")).or(Some(declarator)));
    if !is_extern {
        walker.declare(&name, kind, at);
    }
    let is_plain = layers(declarator)
        .all(|layer| !matches!(layer.kind(), "pointer_declarator" | "reference_declarator"));
    match field(declarator, "value") {
        Some(list) if list.kind() == "argument_list" => walker.call(class, Some(list), at),
        Some(value) => {
            if value.kind() == "initializer_list" && is_plain {
                walker.record(class, How::Call(Some(vec![Term::Unknown; children(value).len()])), at);
            }
            walker.assign(Term::Name(name), value);
        }
        None if is_plain => {
            let count = head.map_or(0, |head| children_of(head, "parameters").len());
            walker.record(class, How::Call(Some(vec![Term::Unknown; count])), at);
        }
        None => {}
    }
}

/// A prototype may give default arguments, and say `static`, where the definition does not.
pub fn apply_default_arguments(facts: &mut Facts, functions: &mut [Function], prototypes: &[Header]) {
    for (function, &id) in functions.iter_mut().zip(&facts.function_scopes) {
        let scope = &mut facts.scopes[id];
        let declares = |prototype: &&Header| {
            prototype.name == scope.name && prototype.parameters.len() == scope.parameters.len()
        };
        for prototype in prototypes.iter().filter(declares).collect::<Vec<_>>() {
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
