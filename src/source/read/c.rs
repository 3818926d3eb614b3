//! The definitions, declarations and macros of C and C++.

use tree_sitter::Node;

use super::c_types::{
    declared_type, has_word, is_constant, layers, normalize_spacing, parameter, parameters, return_type,
};
use super::term::{path, unquoted};
use super::walker::{EVERYWHERE, Header, Walker};
use super::{child_of_kind, children, children_of, field, fields, find_all, tokens};
use crate::source::facts::{How, Meaning, ScopeRole, Term};
use crate::source::{Definition, Parameter, Variable};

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
        "class_specifier" | "struct_specifier" | "union_specifier" | "enum_specifier"
            if field(node, "body").is_some() =>
        {
            specifier(walker, node, "")
        }
        "namespace_definition" => {
            let Some(name) = walker.field_text(node, "name") else { return false };
            walker.list_type(name, Definition::Namespace);
            let namespace = walker.open(ScopeRole::Namespace, name);
            walker.bind(name, Meaning::Scope(namespace), EVERYWHERE);
            walker.inside(namespace, |walker| walker.visit_field(node, "body"));
        }
        "declaration" | "field_declaration" => {
            walker.visit_field(node, "type");
            for declarator in fields(node, "declarator") {
                declare(walker, node, declarator);
            }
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

/// A class, struct or enum. One with no name of its own goes by `typedef_name`.
fn specifier<'a>(walker: &mut Walker<'a>, node: Node<'a>, typedef_name: &str) {
    let name = walker.field_text(node, "name").unwrap_or(typedef_name);
    if node.kind() == "enum_specifier" {
        let constants = find_all(node, &["enumerator"]);
        let names = constants.into_iter().filter_map(|constant| walker.field_text(constant, "name"));
        walker.list_type(name, Definition::Enum(names.map(str::to_owned).collect()));
        return walker.visit_children(node);
    }
    let bases = child_of_kind(node, "base_class_clause").map(|list| find_all(list, &["type_identifier"]));
    let bases = bases.into_iter().flatten().map(|base| walker.text(base).to_owned()).collect();
    walker.list_type(name, Definition::Record);
    let class = walker.class(name, bases, field(node, "body"));
    walker.bind(name, Meaning::Scope(class), EVERYWHERE);
}

/// `typedef` and `using`. To the call graph, each new name is a class that inherits from the old.
fn alias<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let Some(kind) = field(node, "type") else { return };
    let mut aliases = Vec::new();
    if let Some(name) = walker.field_text(node, "name") {
        aliases.push((name.to_owned(), normalize_spacing(walker.text(kind))));
    }
    let declarators = fields(node, "declarator");
    let plain_name = declarators.iter().find(|it| it.kind() == "type_identifier").map(|&it| walker.text(it));
    let own_name = walker.field_text(kind, "name").or(plain_name).unwrap_or_default();
    let is_nameless = field(kind, "body").is_some() && field(kind, "name").is_none();
    for &declarator in &declarators {
        let Some(name) = layers(declarator).last() else { continue };
        let mut written = declared_type(walker, node, Some(declarator), Some(name));
        if is_nameless {
            written = written.replacen(&normalize_spacing(walker.text(kind)), own_name, 1);
        }
        aliases.push((walker.text(name).to_owned(), written));
    }
    if field(kind, "body").is_some() {
        specifier(walker, kind, own_name);
    } else {
        walker.visit(kind);
    }
    let named = find_all(kind, &["type_identifier"]).first().map(|&base| walker.text(base));
    let base = if is_nameless { Some(own_name) } else { named };
    for (name, written) in aliases {
        // `typedef struct Node Node;` adds no name.
        if base != Some(&name) {
            walker.list_type(&name, Definition::Alias(written));
            walker.class(&name, Vec::from_iter(base.map(str::to_owned)), None);
        } else if !is_nameless {
            walker.class(&name, Vec::new(), None);
        }
    }
}

fn definition(walker: &mut Walker, node: Node) {
    let name = walker.field_text(node, "name").unwrap_or_default();
    let mut ignored: Vec<&str> =
        children_of(node, "parameters").into_iter().map(|it| walker.text(it)).collect();
    ignored.push(name);
    let value = walker.field_text(node, "value").unwrap_or_default();
    // `#define ll long long` may name a type.
    if node.kind() == "preproc_def" && value.trim_start().starts_with(char::is_alphabetic) {
        let written = value.split("//").next().unwrap_or(value);
        walker.list_type(name, Definition::Alias(normalize_spacing(written)));
    }
    let body = tokens::split(value);
    let id = walker.open(ScopeRole::Macro, name);
    walker.bind(name, Meaning::Scope(id), node.end_byte()..usize::MAX);
    walker.inside(id, |walker| {
        walker.scope().variadic = true;
        walker.read_tokens(&body, &ignored, node.start_byte());
    });
}

/// The part that holds the name and parameters, if this declares a function and not a pointer to one.
fn function_head(declarator: Node) -> Option<Node> {
    let head = layers(declarator).filter(|layer| layer.kind() == "function_declarator").last()?;
    field(head, "declarator").filter(|name| name.kind() != "parenthesized_declarator").map(|_| head)
}

fn header(walker: &mut Walker, node: Node, declarator: Node, head: Node) -> Header {
    let written = walker.field_text(head, "declarator").unwrap_or_default();
    let (qualifier, name) =
        written.rsplit_once("::").map_or((None, written), |(path, name)| (Some(path), name));
    let name: String = name.split_whitespace().collect();
    let is_static = has_word(walker, node, "static");
    let qualifier = qualifier.map(|path| path.split('<').next().unwrap_or(path).trim().to_owned());
    let is_namespace = |id: usize| walker.facts.scopes[id].role == ScopeRole::Namespace;
    let is_member = qualifier.as_ref().is_some_and(|owner| !walker.facts.named(owner).any(is_namespace));
    Header {
        implicit: name.starts_with("operator") || name.starts_with('~'),
        name,
        returns: return_type(walker, node, declarator, head),
        is_method: !is_static && (is_member || walker.scope().role == ScopeRole::Class),
        qualifier,
        ..parameters(walker, head)
    }
}

fn function<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    // In C, `main() {...}` with no type parses as a type followed by brackets.
    let declarator = field(node, "declarator");
    let (Some(declarator), Some(head)) = (declarator, declarator.and_then(function_head)) else {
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
    let mut header = header(walker, node, declarator, head);
    let is_friend = node.parent().is_some_and(|parent| parent.kind() == "friend_declaration");
    header.is_method &= !is_friend;
    let is_dead_main = header.name == "main" && is_switched_off(walker, node);
    let is_defaulted = child_of_kind(node, "default_method_clause").is_some();
    if (is_defaulted || !body.is_empty()) && !is_dead_main {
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
        let header = Header { name: name.to_owned(), returns: Some("int".to_owned()), ..Header::default() };
        walker.function(node, header, &fields(node, "body"));
    }
    is_function
}

/// `vector<int> row(SIZE);` parses as a prototype, but `SIZE` is known not to be a type.
fn is_given_a_variable(walker: &Walker, head: Node) -> bool {
    let Some(&first) = children_of(head, "parameters").first() else { return false };
    let name = walker.text(first);
    let top = &walker.facts.scopes[walker.facts.files[walker.file].top];
    top.bindings.get(name).into_iter().flatten().any(|binding| match binding.meaning {
        Meaning::Variable(_) => true,
        Meaning::Scope(id) => walker.facts.scopes[id].role == ScopeRole::Macro && name == name.to_uppercase(),
        _ => false,
    })
}

fn declare<'a>(walker: &mut Walker<'a>, node: Node<'a>, declarator: Node<'a>) {
    let at = declarator.start_byte();
    let class = Term::Typed(walker.field_text(node, "type").unwrap_or_default().to_owned()).member("new");
    let head = function_head(declarator);
    if let Some(head) = head {
        // In a function, `Maze maze(rows, stoi(argv[2]));` is an object, though it parses as a prototype.
        let names_only = children_of(head, "parameters").iter().all(|&one| {
            field(one, "declarator").is_none_or(|rest| walker.text(rest).starts_with(['(', '[']))
                && field(one, "type").is_some_and(|it| it.kind() != "primitive_type")
        });
        let is_object = walker.scope().is_code()
            && names_only
            && !children_of(head, "parameters").is_empty()
            && field(node, "type").is_some_and(|kind| kind.kind() != "primitive_type");
        if !is_object && !is_given_a_variable(walker, head) {
            let mut header = header(walker, node, declarator, head);
            header.qualifier = (walker.scope().role == ScopeRole::Class).then(|| walker.scope().name.clone());
            return walker.prototypes.push(header);
        }
    }
    let is_extern = has_word(walker, node, "extern");
    let Parameter { name, kind, .. } =
        parameter(walker, node, head.and_then(|it| field(it, "declarator")).or(Some(declarator)));
    if !is_extern {
        walker.declare(&name, kind.clone(), at);
        // `int Maze::count = 0;` only gives a value to a field that its class lists.
        if !walker.scope().is_code() && !name.contains("::") {
            let is_instance = walker.scope().role == ScopeRole::Class && !has_word(walker, node, "static");
            let is_constant = is_constant(walker, node, declarator);
            let variable = Variable { kind, is_instance, is_constant, ..walker.variable(&name) };
            // The fields of a struct with no name are no globals.
            if !is_instance || !walker.scope().name.is_empty() {
                walker.list_variable(variable);
            }
        }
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
            let arguments = head.map_or(Vec::new(), |head| children_of(head, "parameters"));
            for name in arguments.iter().flat_map(|&one| find_all(one, &["type_identifier", "identifier"])) {
                walker.record(Term::name(walker.text(name)), How::Mention, at);
            }
            walker.record(class, How::Call(Some(vec![Term::Unknown; arguments.len()])), at);
        }
        None => {}
    }
}
