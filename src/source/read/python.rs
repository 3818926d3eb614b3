//! Python's definitions, assignments and imports.

use tree_sitter::Node;

use super::walker::{EVERYWHERE, Header, Walker};
use super::{child_of_kind, children, children_of, field, fields, find_all, one_line};
use crate::source::facts::{How, Meaning, ScopeRole, Term};
use crate::source::{Definition, Import, Parameter, Variable};

pub fn read<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    match node.kind() {
        "function_definition" => function(walker, node, &[]),
        "decorated_definition" => match field(node, "definition") {
            Some(inner) if inner.kind() == "function_definition" => function(walker, inner, &children(node)),
            _ => return false,
        },
        "lambda" => {
            let target =
                node.parent().filter(|parent| parent.kind() == "assignment").and_then(|it| field(it, "left"));
            let name =
                target.filter(|target| target.kind() == "identifier").map(|target| walker.text(target));
            let header = Header { name: name.unwrap_or_default().to_owned(), ..header(walker, node) };
            walker.lambda(node, header, &fields(node, "body"));
        }
        "class_definition" => {
            let name = walker.field_text(node, "name").unwrap_or_default();
            let bases = children_of(node, "superclasses").into_iter().map(|base| walker.term(base));
            let bases = bases.filter_map(|base| base.last_name().map(str::to_owned)).collect();
            walker.list_type(name, Definition::Record);
            let class = walker.class(name, bases, field(node, "body"));
            walker.bind(name, Meaning::Scope(class), EVERYWHERE);
        }
        "assignment" | "augmented_assignment" | "named_expression" => {
            let Some(target) = field(node, "left").or(field(node, "name")) else { return false };
            declare(walker, target);
            list_assigned(walker, node, target);
            if let Some(value) = field(node, "right").or(field(node, "value")) {
                if matches!(target.kind(), "pattern_list" | "tuple_pattern" | "list_pattern") {
                    walker.visit(value);
                } else {
                    walker.assign(walker.term(target), value);
                }
            }
        }
        "for_statement" | "for_in_clause" => {
            let (Some(target), Some(items)) = (field(node, "left"), field(node, "right")) else {
                return false;
            };
            declare(walker, target);
            for name in find_all(target, &["identifier"]) {
                let item = Term::Element(Box::new(walker.term(items)));
                walker.store(walker.term(name), item, Vec::new(), node.start_byte());
            }
            return false;
        }
        "as_pattern_target" => declare(walker, node),
        "keyword_argument" => walker.visit_field(node, "value"),
        "global_statement" | "nonlocal_statement" => {
            for name in children(node) {
                walker.bind(walker.text(name), Meaning::Outer, EVERYWHERE);
                if node.kind() == "global_statement" {
                    walker.list_variable(Variable { owner: None, ..walker.variable(walker.text(name)) });
                }
            }
        }
        "import_statement" | "import_from_statement" => import(walker, node),
        "print_statement" => {
            walker.record(Term::name("print"), How::Call(None), node.start_byte());
            return false;
        }
        "if_statement" if is_main_guard(walker, node) => {
            let guard = walker.open(ScopeRole::MainGuard, "");
            walker.inside(guard, |walker| walker.visit_field(node, "consequence"));
            // Its names are the module's.
            for (name, mut bindings) in std::mem::take(&mut walker.facts.scopes[guard].bindings) {
                walker.scope().bindings.entry(name).or_default().append(&mut bindings);
            }
            // The `else` runs only when the file is imported, and may import more.
            for otherwise in fields(node, "alternative") {
                walker.with(|around| around.dead = true, |walker| walker.visit(otherwise));
            }
        }
        _ => return false,
    }
    true
}

fn is_main_guard(walker: &mut Walker, node: Node) -> bool {
    let condition = walker.field_text(node, "condition").unwrap_or_default();
    walker.scope().role == ScopeRole::Top
        && ["__name__", "==", "__main__"].iter().all(|part| condition.contains(part))
}

fn function<'a>(walker: &mut Walker<'a>, node: Node<'a>, decorators: &[Node<'a>]) {
    let decorators =
        decorators.iter().filter(|part| part.kind() == "decorator").filter_map(|it| it.named_child(0));
    let decorators: Vec<Term> =
        decorators.map(|it| walker.term(field(it, "function").unwrap_or(it))).collect();
    let has = |name: &str| decorators.contains(&Term::name(name));
    let mut header = header(walker, node);
    header.name = walker.field_text(node, "name").unwrap_or_default().to_owned();
    header.returns = walker.field_text(node, "return_type").map(str::to_owned);
    let takes_self =
        walker.scope().role == ScopeRole::Class && !has("staticmethod") && !header.parameters.is_empty();
    header.receiver = takes_self.then(|| header.parameters.remove(0).name);
    header.is_method = takes_self && !has("classmethod");
    header.implicit = takes_self && header.name.starts_with("__") && header.name.ends_with("__");
    let id = walker.function(node, header, &fields(node, "body"));
    walker.inside(id, |walker| {
        for decorator in decorators {
            walker.record(decorator, How::Later, node.start_byte());
        }
    });
}

fn header(walker: &Walker, node: Node) -> Header {
    let mut header = Header::default();
    for parameter in children_of(node, "parameters") {
        let Some(&name) = find_all(parameter, &["identifier"]).first() else { continue };
        let is_rest = walker.text(parameter).starts_with('*');
        header.variadic |= is_rest;
        header.parameters.push(Parameter {
            name: walker.text(name).to_owned(),
            kind: walker.field_text(parameter, "type").map(str::to_owned),
            optional: is_rest || field(parameter, "value").is_some(),
        });
    }
    header
}

fn declare<'a>(walker: &mut Walker<'a>, target: Node<'a>) {
    for part in find_all(target, &["identifier", "attribute", "subscript"]) {
        match part.kind() {
            "identifier" => walker.bind(walker.text(part), Meaning::Variable(None), EVERYWHERE),
            "attribute" => walker.visit_receiver(part),
            _ => walker.visit_field(part, "subscript"),
        }
    }
}

/// Lists the globals, class attributes and `self.x` that an assignment sets.
fn list_assigned(walker: &mut Walker, assignment: Node, target: Node) {
    let kind = walker.field_text(assignment, "type").map(one_line);
    for part in find_all(target, &["identifier", "attribute", "subscript"]) {
        let name = walker.field_text(part, "attribute").unwrap_or(walker.text(part));
        let variable = Variable { kind: kind.clone(), ..walker.variable(name) };
        match (part.kind(), walker.scope().role) {
            ("identifier", ScopeRole::Top | ScopeRole::MainGuard) => walker.list_variable(variable),
            ("identifier", ScopeRole::Class) => {
                // `rows: int` with no value only describes a field of each object.
                let is_instance = field(assignment, "right").is_none();
                walker.list_variable(Variable { is_instance, ..variable });
            }
            ("attribute", _) => {
                let object = walker.field_text(part, "object").unwrap_or_default();
                if is_receiver(walker, object) {
                    walker.list_variable(Variable { is_instance: object != "cls", ..variable });
                }
            }
            _ => {}
        }
    }
}

fn is_receiver(walker: &Walker, name: &str) -> bool {
    let mut scopes = walker.facts.outward(walker.around.scope);
    let bindings = scopes.find_map(|id| walker.facts.scopes[id].bindings.get(name));
    bindings.is_some_and(|bindings| matches!(bindings[0].meaning, Meaning::Alias(Term::This)))
}

fn import(walker: &mut Walker, node: Node) {
    let as_path = |dotted: &str| dotted.trim_start_matches('.').replace('.', "/");
    let from = walker.field_text(node, "module_name");
    let statement = Import {
        takes_everything: child_of_kind(node, "wildcard_import").is_some(),
        is_unconditional: node.start_position().column == 0,
        is_relative: from.is_some_and(|from| from.starts_with('.')),
        ..Import::default()
    };
    let from = from.map(as_path);
    if let Some(module) = &from {
        import_with_packages(walker, Import { module: module.clone(), ..statement.clone() });
    }
    for item in fields(node, "name") {
        let name = walker.field_text(item, "name").unwrap_or(walker.text(item));
        let alias = walker.field_text(item, "alias");
        let (local, term) = match (from.as_deref(), alias) {
            (Some(module), _) => (alias.unwrap_or(name), Term::Module(module.to_owned()).member(name)),
            (None, Some(alias)) => (alias, Term::Module(as_path(name))),
            (None, None) => {
                let package = name.split('.').next().unwrap_or(name);
                (package, Term::Module(package.to_owned()))
            }
        };
        match &from {
            None => import_with_packages(walker, Import { module: as_path(name), ..statement.clone() }),
            Some(package) => {
                let module = format!("{package}/{name}").trim_start_matches('/').to_owned();
                walker.add_import(Import { module, is_implied: true, ..statement.clone() });
            }
        }
        if alias.is_some() {
            walker.record(term.clone(), How::Mention, node.start_byte());
        }
        walker.bind(local, Meaning::Alias(term), EVERYWHERE);
    }
}

/// Importing `a.b.c` first runs the `__init__.py` of `a` and of `a.b`.
fn import_with_packages(walker: &mut Walker, import: Import) {
    for (end, _) in import.module.match_indices('/') {
        let module = format!("{}/__init__", &import.module[..end]);
        walker.add_import(Import { module, is_implied: true, takes_everything: false, ..import.clone() });
    }
    walker.add_import(import);
}
