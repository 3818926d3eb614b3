//! Java's classes, methods and variables.

use tree_sitter::Node;

use super::term::anonymous_class;
use super::walker::{EVERYWHERE, Header, Walker};
use super::{child_of_kind, children, children_of, field, fields, find_all, one_line};
use crate::source::facts::{How, Meaning, ScopeRole, Term};
use crate::source::{Definition, Parameter, Variable};

/// The library calls these.
const CALLED_BACK: &[&str] =
    &["toString", "equals", "hashCode", "compareTo", "compare", "iterator", "hasNext", "next"];

pub fn read<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    let at = node.start_byte();
    match node.kind() {
        "package_declaration" => {
            walker.package = children(node).last().map(|&name| dotted(walker.text(name)))
        }
        "import_declaration" => {
            let Some(&name) = children(node).first() else { return true };
            let path = dotted(walker.text(name));
            walker.import(&path.replace('.', "/"), false);
            // Even an unused import must be found by the compiler.
            if !path.starts_with("java") {
                path.split('.').for_each(|part| walker.record(Term::name(part), How::Mention, at));
            }
        }
        "class_declaration" | "interface_declaration" | "enum_declaration" | "record_declaration" => {
            class(walker, node)
        }
        "method_declaration" | "constructor_declaration" | "compact_constructor_declaration" => {
            method(walker, node)
        }
        "lambda_expression" => drop(walker.lambda(node, header(walker, node), &fields(node, "body"))),
        "method_invocation" => {
            let name = walker.field_text(node, "name").unwrap_or_default();
            let object = field(node, "object").inspect(|&object| receiver(walker, object));
            let callee = object.map_or(Term::name(name), |object| walker.term(object).member(name));
            walker.call(callee, field(node, "arguments"), at);
        }
        "method_reference" => {
            let Some(object) = node.named_child(0) else { return true };
            receiver(walker, object);
            match walker.text(node).rsplit("::").next().unwrap_or_default().trim() {
                "new" => walker.record(walker.term(object), How::Call(None), at),
                name => {
                    // As a lambda that calls it, so that a variable can hold it.
                    let callee = walker.term(object).member(name);
                    let id = walker.lambda(node, Header::default(), &[]);
                    walker.inside(id, |walker| walker.record(callee, How::Call(None), at));
                }
            }
        }
        "object_creation_expression" => creation(walker, node),
        "explicit_constructor_invocation" => {
            let callee = field(node, "constructor").map_or(Term::Unknown, |word| walker.term(word));
            walker.call(callee, field(node, "arguments"), at);
        }
        "enum_constant" => {
            let class = walker.scope().name.clone();
            walker.declare(walker.field_text(node, "name").unwrap_or_default(), Some(class.clone()), at);
            walker.call(Term::name(&class), field(node, "arguments"), at);
            walker.class(&anonymous_class(node), vec![class], field(node, "body"));
        }
        "local_variable_declaration" | "field_declaration" | "constant_declaration" => {
            walker.visit_field(node, "type");
            for declarator in fields(node, "declarator") {
                variable(walker, node, declarator);
            }
        }
        "resource" => variable(walker, node, node),
        "enhanced_for_statement" => {
            let Parameter { name, kind, .. } = parameter(walker, node, node);
            walker.bind(&name, Meaning::Variable(kind), node.byte_range());
            return false;
        }
        "assignment_expression" => {
            let (Some(target), Some(value)) = (field(node, "left"), field(node, "right")) else {
                return false;
            };
            walker.visit_receiver(target);
            walker.assign(walker.term(target), value);
        }
        _ => return false,
    }
    true
}

fn dotted(name: &str) -> String {
    name.split_whitespace().collect()
}

fn receiver<'a>(walker: &mut Walker<'a>, object: Node<'a>) {
    walker.visit_receiver(object);
    if let term @ (Term::Name(_) | Term::Member(..)) = walker.term(object) {
        walker.record(term, How::Mention, object.start_byte());
    }
}

fn class<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let name = walker.field_text(node, "name").unwrap_or_default();
    let mut bases = Vec::new();
    for part in children(node).into_iter().filter(|&part| Some(part) != field(node, "body")) {
        if matches!(part.kind(), "superclass" | "super_interfaces" | "extends_interfaces") {
            let types = find_all(part, &["type_identifier", "type_arguments"]);
            bases.extend(types.into_iter().map(|base| walker.text(base).to_owned()));
        }
        mention_types(walker, part);
    }
    match node.kind() {
        "interface_declaration" => {}
        "enum_declaration" => {
            let constants = children_of(node, "body").into_iter().filter(|it| it.kind() == "enum_constant");
            let names = constants.filter_map(|constant| walker.field_text(constant, "name"));
            walker.list_type(name, Definition::Enum(names.map(str::to_owned).collect()));
        }
        _ => walker.list_type(name, Definition::Record),
    }
    let class = walker.class(name, bases, field(node, "body"));
    walker.bind(name, Meaning::Scope(class), EVERYWHERE);
    for Parameter { name, kind, .. } in header(walker, node).parameters {
        walker.inside(class, |walker| {
            walker.declare(&name, kind.clone(), 0);
            let component = walker.variable(&name);
            walker.list_variable(Variable { kind, is_instance: true, is_constant: true, ..component });
        });
    }
}

fn has_modifier(declaration: Node, word: &str) -> bool {
    child_of_kind(declaration, "modifiers").is_some_and(|words| child_of_kind(words, word).is_some())
}

fn mention_types(walker: &mut Walker, node: Node) {
    for name in find_all(node, &["type_identifier"]) {
        walker.record(Term::name(walker.text(name)), How::Mention, name.start_byte());
    }
}

fn method<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let body = field(node, "body");
    children(node)
        .into_iter()
        .filter(|&part| Some(part) != body)
        .for_each(|part| mention_types(walker, part));
    let Some(body) = body else { return };
    // A compact constructor takes the components of its record.
    let is_compact = node.kind() == "compact_constructor_declaration";
    let head = if is_compact { node.parent().and_then(|body| body.parent()).unwrap_or(node) } else { node };
    let name = walker.field_text(node, "name").unwrap_or_default();
    let header = Header {
        name: name.to_owned(),
        returns: parameter(walker, node, node).kind,
        is_method: !has_modifier(node, "static") && node.kind() == "method_declaration",
        implicit: CALLED_BACK.contains(&name),
        ..header(walker, head)
    };
    walker.function(node, header, &[body]);
}

fn header(walker: &Walker, node: Node) -> Header {
    let list = field(node, "parameters");
    let list = list.map(|list| if list.kind() == "identifier" { vec![list] } else { children(list) });
    let mut header = Header::default();
    for node in list.unwrap_or_default() {
        header.parameters.push(match child_of_kind(node, "variable_declarator") {
            Some(name) => {
                header.variadic = true;
                let kind = children(node).into_iter().find(|part| part.kind() != "modifiers");
                let kind = kind.map(|kind| format!("{}...", walker.text(kind)));
                Parameter { name: walker.text(name).to_owned(), kind, optional: true }
            }
            None => parameter(walker, node, node),
        });
    }
    header
}

fn parameter(walker: &Walker, declaration: Node, declarator: Node) -> Parameter {
    let brackets = walker.field_text(declarator, "dimensions").unwrap_or_default();
    let kind = walker.field_text(declaration, "type").filter(|&kind| kind != "var");
    Parameter {
        name: walker.field_text(declarator, "name").unwrap_or(walker.text(declarator)).to_owned(),
        kind: kind.map(|kind| one_line(&format!("{kind}{brackets}")).replace(" [", "[").replace("[ ", "[")),
        optional: false,
    }
}

fn variable<'a>(walker: &mut Walker<'a>, declaration: Node<'a>, declarator: Node<'a>) {
    let Parameter { name, kind, .. } = parameter(walker, declaration, declarator);
    walker.declare(&name, kind.clone(), declarator.start_byte());
    let is_in_interface = declaration.kind() == "constant_declaration";
    if is_in_interface || declaration.kind() == "field_declaration" {
        walker.list_variable(Variable {
            kind,
            is_instance: !is_in_interface && !has_modifier(declaration, "static"),
            is_constant: is_in_interface || has_modifier(declaration, "final"),
            ..walker.variable(&name)
        });
    }
    if let Some(value) = field(declarator, "value") {
        walker.assign(Term::Name(name), value);
    }
}

fn creation<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let Some(kind) = field(node, "type") else { return };
    mention_types(walker, kind);
    let written = walker.text(kind).split('<').next().unwrap_or_default();
    let class = written.rsplit('.').next().unwrap_or_default().trim();
    walker.call(Term::Typed(class.to_owned()).member("new"), field(node, "arguments"), node.start_byte());
    let Some(body) = child_of_kind(node, "class_body") else { return };
    let id = walker.class(&anonymous_class(node), vec![class.to_owned()], Some(body));
    walker.record(Term::Lambda(id), How::Later, node.start_byte());
    let is_callback = children_of(node, "arguments").is_empty() && class != "Object" || class == "Thread";
    for method in (id..walker.facts.scopes.len()).filter(|_| is_callback) {
        let scope = &walker.facts.scopes[method];
        if scope.parent == Some(id) && scope.role == ScopeRole::Function {
            walker.value(Term::Lambda(method), node.start_byte());
        }
    }
}
