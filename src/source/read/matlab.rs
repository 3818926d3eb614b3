//! MATLAB's functions, handles and commands. Indexing looks like a call: only the name tells them apart.

use tree_sitter::Node;

use super::term::unquoted;
use super::walker::{EVERYWHERE, Header, Walker};
use super::{child_of_kind, children, field, find_all};
use crate::model::path::stem;
use crate::source::facts::{How, Meaning, ScopeRole, Term};
use crate::source::matlab::octave;
use crate::source::{Definition, Parameter, Variable};

/// These take the name of a function or script, or code, as text.
const BY_NAME: &[&str] = &["feval", "str2func", "cellfun", "arrayfun", "eval", "evalc", "run", "source"];

pub fn read<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    let at = node.start_byte();
    match node.kind() {
        "function_definition" => function(walker, node),
        "class_definition" => {
            let name = walker.field_text(node, "name").unwrap_or_default();
            walker.list_type(name, Definition::Record);
            let class = walker.open(ScopeRole::Class, name);
            for property in find_all(node, &["property"]) {
                let name = walker.field_text(property, "name").unwrap_or_default();
                walker.inside(class, |walker| {
                    walker.list_variable(Variable { is_instance: true, ..walker.variable(name) });
                });
            }
            let methods = find_all(node, &["function_definition"]);
            walker.inside(class, |walker| methods.into_iter().for_each(|method| walker.visit(method)));
        }
        "lambda" => {
            let header = Header {
                parameters: parameters(walker, child_of_kind(node, "arguments")),
                ..Header::default()
            };
            walker.lambda(node, header, &Vec::from_iter(field(node, "expression")));
        }
        "handle_operator" => {
            let callee = Term::name(walker.text(node).rsplit(['@', '.']).next().unwrap_or_default().trim());
            let id = walker.lambda(node, Header::default(), &[]);
            walker.inside(id, |walker| walker.record(callee, How::Call(None), at));
        }
        "assignment" => assignment(walker, node),
        "iterator" | "global_operator" | "persistent_operator" => {
            let mut parts = children(node);
            let values =
                parts.split_off(if node.kind() == "iterator" { parts.len().min(1) } else { parts.len() });
            for name in parts {
                declare(walker, name);
                if node.kind() == "global_operator" {
                    walker.list_variable(Variable { owner: None, ..walker.variable(walker.text(name)) });
                }
            }
            for value in values {
                walker.visit(value);
            }
        }
        "identifier" | "command" => {
            let name = walker.text(node.named_child(0).unwrap_or(node));
            if name == octave::DO {
                walker.note_construct("do", node);
            }
            walker.record(Term::name(name), How::Call(None), at);
            if let Some(script) = node.named_child(1).filter(|_| BY_NAME.contains(&name)) {
                by_name(walker, script);
            }
        }
        "function_call" => {
            let Some(name) = field(node, "name") else { return false };
            if name.kind() == "identifier" {
                let is_statement =
                    node.parent().is_some_and(|it| matches!(it.kind(), "block" | "source_file"));
                let pauses = is_statement && walker.text(name) == "input";
                let callee = Term::name(walker.text(name));
                walker.with(|around| around.pauses = pauses, |walker| call(walker, node, callee));
            } else {
                walker.visit(name);
                call(walker, node, Term::Unknown);
            }
        }
        "field_expression" => {
            let mut receiver = None;
            for part in children(node) {
                let name = walker.text(field(part, "name").unwrap_or(part));
                let term = receiver.map_or(Term::name(name), |receiver: Term| receiver.member(name));
                call(walker, part, term.clone());
                receiver = Some(if matches!(term, Term::Name(_)) { term } else { Term::Unknown });
            }
        }
        _ => return false,
    }
    true
}

fn call<'a>(walker: &mut Walker<'a>, node: Node<'a>, callee: Term) {
    let arguments = child_of_kind(node, "arguments");
    if let Some(first) = arguments.and_then(|list| list.named_child(0))
        && callee.last_name().is_some_and(|name| BY_NAME.contains(&name))
    {
        for text in find_all(first, &["string"]) {
            by_name(walker, text);
        }
    }
    walker.call(callee, arguments, node.start_byte());
}

fn by_name(walker: &mut Walker, text: Node) {
    let code = unquoted(walker.text(text)).trim_end_matches(".m");
    for name in code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|name| !name.is_empty()) {
        walker.record(Term::name(name), How::Call(None), text.start_byte());
    }
}

fn parameters(walker: &Walker, list: Option<Node>) -> Vec<Parameter> {
    let parameter =
        |name: &str| Parameter { name: name.to_owned(), kind: None, optional: name == "varargin" };
    list.into_iter().flat_map(children).map(|name| parameter(walker.text(name))).collect()
}

fn function<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let outputs = child_of_kind(node, "function_output")
        .map(|list| find_all(list, &["identifier"]))
        .unwrap_or_default();
    let names: Vec<&str> = outputs.iter().map(|&name| walker.text(name)).collect();
    let list = child_of_kind(node, "function_arguments");
    let attributes = node.parent().and_then(|block| child_of_kind(block, "attributes"));
    let is_static = attributes.is_some_and(|attributes| walker.text(attributes).contains("Static"));
    let header = Header {
        name: walker.field_text(node, "name").unwrap_or_default().to_owned(),
        parameters: parameters(walker, list),
        variadic: parameters(walker, list).iter().any(|parameter| parameter.name == "varargin"),
        returns: (!names.is_empty()).then(|| names.join(",")),
        is_method: walker.scope().role == ScopeRole::Class && !is_static,
        ..Header::default()
    };
    // The first function of a function file also answers to the file's name.
    let is_first = walker.scope().role == ScopeRole::Top
        && walker.scope().bindings.is_empty()
        && walker.scope().uses.is_empty();
    let file_name = stem(&walker.facts.files[walker.file].path).to_owned();
    let renamed = is_first && file_name != header.name;
    let index = walker.definitions.functions.len();
    let id = walker.function(node, header, &Vec::from_iter(child_of_kind(node, "block")));
    if renamed {
        walker.facts.named.entry(file_name).or_default().push(id);
    }
    walker.inside(id, |walker| outputs.into_iter().for_each(|name| declare(walker, name)));
    let counts_arguments =
        walker.facts.scopes[id].uses.iter().any(|used| used.term.last_name() == Some("nargin"));
    let head =
        list.or(field(node, "name")).and_then(|last| walker.text.get(node.start_byte()..last.end_byte()));
    if let Some(function) = walker.definitions.functions.get_mut(index) {
        function.signature = super::one_line(&head.unwrap_or_default().replace("...", " "));
        if function.is_method && !function.is_constructor && !function.parameters.is_empty() {
            // The first is the object.
            function.parameters.remove(0);
        }
        function.parameters.iter_mut().for_each(|parameter| parameter.optional |= counts_arguments);
    }
}

fn declare(walker: &mut Walker, name: Node) {
    walker.bind(walker.text(name), Meaning::Variable(None), EVERYWHERE);
}

fn assignment<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let (Some(left), Some(value)) = (field(node, "left"), field(node, "right")) else { return };
    let targets = if left.kind() == "multioutput_variable" { children(left) } else { vec![left] };
    for target in targets {
        find_all(target, &["identifier"]).first().inspect(|&&name| declare(walker, name));
        for indices in find_all(target, &["arguments"]) {
            walker.visit(indices);
        }
    }
    // Nothing but a handle, or a cell of them, can make a variable callable.
    if !matches!(value.kind(), "lambda" | "handle_operator" | "cell") {
        return walker.visit(value);
    }
    let name = |node: Node| walker.text(field(node, "name").unwrap_or(node));
    let target = match children(left).pop().filter(|_| left.kind() == "field_expression") {
        Some(member) => Term::Unknown.member(name(member)),
        None => Term::name(name(left)),
    };
    walker.assign(target, value);
}
