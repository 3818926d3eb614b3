//! JavaScript's definitions, assignments and imports.

use tree_sitter::Node;

use super::term::unquoted;
use super::walker::{EVERYWHERE, Header, Walker};
use super::{child_of_kind, children, children_of, field, fields, find_all};
use crate::source::facts::{How, Meaning, ScopeRole, Term};
use crate::source::{Definition, Parameter, Variable};

pub fn read<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    match node.kind() {
        "function_declaration" | "generator_function_declaration" => {
            walker.function(
                node,
                header(walker, node, walker.field_text(node, "name")),
                &fields(node, "body"),
            );
        }
        "arrow_function" | "function_expression" | "generator_function" => lambda(walker, node),
        "method_definition" => method(walker, node),
        "class_declaration" | "class" => {
            let name =
                walker.field_text(node, "name").or_else(|| given_name(walker, node)).unwrap_or("default");
            let base = child_of_kind(node, "class_heritage").and_then(|heritage| heritage.named_child(0));
            if let Some(base) = base {
                walker.visit_receiver(base);
            }
            let base = base.and_then(|base| walker.term(base).last_name().map(str::to_owned));
            walker.list_type(name, Definition::Record);
            let class = walker.class(name, Vec::from_iter(base), field(node, "body"));
            walker.bind(name, Meaning::Scope(class), EVERYWHERE);
            walker.lambdas.insert(node.id(), class);
        }
        "lexical_declaration" | "variable_declaration" => {
            for part in children(node) {
                if part.kind() == "variable_declarator" {
                    declarator(walker, node, part);
                } else {
                    walker.visit(part);
                }
            }
        }
        "assignment_expression" => {
            let (Some(target), Some(value)) = (field(node, "left"), field(node, "right")) else {
                return false;
            };
            list_assigned(walker, target);
            walker.visit_receiver(target);
            walker.assign(walker.term(target), value);
        }
        "pair" | "field_definition" => {
            if let Some(name) = field(node, "property").filter(|_| !holds_code(node)) {
                let is_instance = child_of_kind(node, "static").is_none();
                walker.list_variable(Variable { is_instance, ..walker.variable(walker.text(name)) });
            }
            let (Some(key), Some(value)) = (node.named_child(0), field(node, "value")) else { return true };
            let owner = if node.kind() == "pair" { Term::Unknown } else { Term::This };
            walker.assign(owner.member(unquoted(walker.text(key))), value);
        }
        "shorthand_property_identifier" => {
            walker.store(
                Term::Unknown.member(walker.text(node)),
                walker.term(node),
                Vec::new(),
                node.start_byte(),
            );
            return false;
        }
        "for_in_statement" => {
            let (Some(target), Some(items)) = (field(node, "left"), field(node, "right")) else {
                return false;
            };
            for name in find_all(target, &["identifier"]) {
                walker.bind(walker.text(name), Meaning::Variable(None), node.byte_range());
                let item = Term::Element(Box::new(walker.term(items)));
                walker.store(walker.term(name), item, Vec::new(), node.start_byte());
            }
            return false;
        }
        "call_expression" if walker.field_text(node, "function") == Some("import") => {
            let Some(&module) = children_of(node, "arguments").first() else { return false };
            walker.import(unquoted(walker.text(module)), false);
        }
        "call_expression" => {
            let Term::Module(module) = walker.term(node) else { return false };
            walker.import(&module, false);
        }
        "new_expression" => {
            let Some(class) = field(node, "constructor") else { return false };
            walker.visit_receiver(class);
            walker.call(walker.term(class), field(node, "arguments"), node.start_byte());
        }
        "import_statement" => import(walker, node),
        "export_statement" => return export(walker, node),
        "if_statement" if walker.field_text(node, "condition").is_some_and(is_main_guard) => {
            let guard = walker.open(ScopeRole::MainGuard, "");
            walker.inside(guard, |walker| walker.visit_field(node, "consequence"));
            walker.visit_field(node, "alternative");
        }
        _ => return false,
    }
    true
}

fn is_main_guard(condition: &str) -> bool {
    condition.contains("require.main") && !condition.contains('!')
}

fn header(walker: &Walker, node: Node, name: Option<&str>) -> Header {
    let parameter = |node: Node| Parameter {
        name: walker.text(field(node, "left").unwrap_or(node)).trim_start_matches('.').to_owned(),
        kind: None,
        optional: matches!(node.kind(), "assignment_pattern" | "rest_pattern"),
    };
    let parameters =
        children_of(node, "parameters").into_iter().chain(field(node, "parameter")).map(parameter);
    let name = name.unwrap_or_default().to_owned();
    let variadic = children_of(node, "parameters").iter().any(|one| one.kind() == "rest_pattern");
    Header { name, parameters: parameters.collect(), variadic, ..Header::default() }
}

/// The name of the variable or property that `node` is the value of.
fn given_name<'a>(walker: &Walker<'a>, node: Node<'a>) -> Option<&'a str> {
    let parent = node.parent()?;
    let target = match parent.kind() {
        "variable_declarator" | "assignment_expression" | "pair" | "field_definition" => {
            parent.named_child(0)?
        }
        _ => return None,
    };
    Some(unquoted(walker.text(field(target, "property").unwrap_or(target)))).filter(|&name| name != "exports")
}

/// The name of the variable that holds the object of which `member` is a part.
fn object_name<'a>(walker: &Walker<'a>, member: Node<'a>) -> Option<String> {
    let object = member.parent().filter(|object| object.kind() == "object")?;
    given_name(walker, object).map(str::to_owned)
}

fn lambda<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let own_name = walker.field_text(node, "name");
    let mut header = header(walker, node, given_name(walker, node).or(own_name));
    if let Some(parent) = node.parent() {
        let target = walker.field_text(parent, "left").and_then(|target| target.split_once(".prototype."));
        header.qualifier = target.map(|(class, _)| class.to_owned()).or_else(|| object_name(walker, parent));
        header.is_method = target.is_some()
            || (parent.kind() == "field_definition" && child_of_kind(parent, "static").is_none());
    }
    let id = walker.lambda(node, header, &fields(node, "body"));
    if let Some(name) = own_name {
        walker.inside(id, |walker| walker.bind(name, Meaning::Scope(id), EVERYWHERE));
    }
}

fn method<'a>(walker: &mut Walker<'a>, node: Node<'a>) {
    let mut header = header(walker, node, walker.field_text(node, "name"));
    if node.parent().is_some_and(|parent| parent.kind() == "object") {
        let target = Term::Unknown.member(&header.name);
        header.qualifier = object_name(walker, node);
        let id = walker.lambda(node, header, &fields(node, "body"));
        walker.store(target, Term::Lambda(id), Vec::new(), node.start_byte());
    } else {
        header.is_method = child_of_kind(node, "static").is_none();
        header.implicit = header.name.starts_with('[') || header.name == "toString";
        walker.function(node, header, &fields(node, "body"));
    }
}

/// Whether a declarator or a field is given a function or a class, which is listed as that.
fn holds_code(node: Node) -> bool {
    let code = ["arrow_function", "function_expression", "generator_function", "class"];
    field(node, "value").is_some_and(|value| code.contains(&value.kind()))
}

/// Lists the `x` of `this.x = ...`.
fn list_assigned(walker: &mut Walker, target: Node) {
    let (Some("this"), Some(name)) = (walker.field_text(target, "object"), field(target, "property")) else {
        return;
    };
    let mut variable = Variable { is_instance: true, ..walker.variable(walker.text(name)) };
    // Outside a class, a function with a capital letter is a constructor in the old style.
    if variable.owner.is_none() && walker.scope().name.starts_with(char::is_uppercase) {
        variable.owner = Some(walker.scope().name.clone());
    }
    if variable.owner.is_some() {
        walker.list_variable(variable);
    }
}

fn declarator<'a>(walker: &mut Walker<'a>, declaration: Node<'a>, node: Node<'a>) {
    let Some(target) = field(node, "name") else { return };
    let is_hoisted = declaration.kind() == "variable_declaration";
    let visible = if is_hoisted { EVERYWHERE } else { walker.around.block.clone() };
    let is_global = walker.scope().role == ScopeRole::Top && visible == EVERYWHERE;
    let is_constant = child_of_kind(declaration, "const").is_some();
    for name in find_all(target, &["identifier", "shorthand_property_identifier_pattern"]) {
        walker.bind(walker.text(name), Meaning::Variable(None), visible.clone());
        if is_global && !holds_code(node) {
            walker.list_variable(Variable { is_constant, ..walker.variable(walker.text(name)) });
        }
    }
    let Some(value) = field(node, "value") else { return };
    if target.kind() == "identifier" {
        return walker.assign(walker.term(target), value);
    }
    walker.with(|around| (around.assigned, around.argument) = (true, true), |walker| walker.visit(value));
    for part in children(target).into_iter().filter(|_| target.kind() == "object_pattern") {
        let key = walker.field_text(part, "key").unwrap_or(walker.text(part));
        let local = walker.field_text(part, "value").unwrap_or(key);
        walker.store(Term::name(local), walker.term(value).member(key), Vec::new(), node.start_byte());
    }
}

fn import(walker: &mut Walker, node: Node) {
    let module = unquoted(walker.field_text(node, "source").unwrap_or_default());
    walker.import(module, false);
    for item in find_all(node, &["identifier", "import_specifier", "namespace_import"]) {
        let whole = Term::Module(module.to_owned());
        let term = walker.field_text(item, "name").map_or(whole.clone(), |name| whole.member(name));
        if field(item, "alias").is_some() {
            walker.record(term.clone(), How::Mention, node.start_byte());
        }
        if let Some(&local) = find_all(item, &["identifier"]).last() {
            walker.bind(walker.text(local), Meaning::Alias(term), EVERYWHERE);
        }
    }
}

/// Records exports as CommonJS would write them. False if a declaration is left to read.
fn export<'a>(walker: &mut Walker<'a>, node: Node<'a>) -> bool {
    let exports = Term::name("module").member("exports");
    if let Some(declaration) = field(node, "declaration") {
        if let (Some(_), Some(name)) =
            (child_of_kind(node, "default"), walker.field_text(declaration, "name"))
        {
            walker.store(exports, Term::name(name), Vec::new(), node.start_byte());
        }
        return false;
    }
    if let Some(value) = field(node, "value") {
        walker.assign(exports, value);
        return true;
    }
    let source = walker.field_text(node, "source").map(unquoted);
    source.inspect(|module| walker.import(module, true));
    for item in find_all(node, &["export_specifier"]) {
        let name = walker.field_text(item, "name").unwrap_or_default();
        let value = source.map_or(Term::name(name), |module| Term::Module(module.to_owned()).member(name));
        walker.record(value.clone(), How::Mention, node.start_byte());
        let target = Term::Unknown.member(walker.field_text(item, "alias").unwrap_or(name));
        walker.store(target, value, Vec::new(), node.start_byte());
    }
    true
}
