//! Probes for C and C++, which use the macros of `runtime/probe.h`.
//!
//! A function that runs off its end returns whatever its last call left in a register, and students' programs
//! lean on that. So a probe that is off calls nothing there, as a destructor would.

use tree_sitter::Node;

use super::syntax::{Parameter, ProbeSyntax, ProbedFunction, field_text, keyword, name_given, parts};
use crate::language::edits::{Edits, descendants};

/// Values that can be written twice, and that must reach the `return` just as they are.
const PLAIN_VALUES: &[&str] =
    &["identifier", "number_literal", "char_literal", "true", "false", "null", "nullptr", "this"];

pub struct Native;

/// The declarators inside this one, and last the name.
fn declarators(outer: Node) -> Vec<Node> {
    let inner = |node: &Node<'_>| node.kind().ends_with("declarator") || node.kind().contains("parameter");
    let mut found = vec![outer];
    while let Some(node) = found.last().copied().filter(inner) {
        let unnamed = || parts(node).pop().filter(|_| node.kind().ends_with("declarator"));
        let Some(next) = node.child_by_field_name("declarator").or_else(unnamed) else { break };
        found.push(next);
    }
    found
}

impl ProbeSyntax for Native {
    fn function_kinds(&self) -> &'static [&'static str] {
        &["function_definition", "lambda_expression"]
    }

    fn read<'a>(&self, node: Node<'a>, text: &'a str) -> Option<ProbedFunction<'a>> {
        let body = node.child_by_field_name("body").filter(|body| body.kind() == "compound_statement")?;
        let head = &text[node.start_byte()..body.start_byte()];
        if head.contains("constexpr") || head.contains("consteval") {
            return None;
        }
        let around = node.child_by_field_name("declarator").map(declarators).unwrap_or_default();
        let name = match node.kind() {
            "lambda_expression" => name_given(node, text),
            _ => text[around.last()?.byte_range()].rsplit("::").next()?,
        };
        let listed = around.iter().find_map(|declarator| declarator.child_by_field_name("parameters"));
        let mut parameters = Vec::new();
        for parameter in listed.map(parts).unwrap_or_default() {
            let name = declarators(parameter).pop().filter(|name| name.kind() == "identifier");
            let is_shown = !text[parameter.byte_range()].contains("...");
            parameters.extend(name.map(|name| Parameter { name: &text[name.byte_range()], is_shown }));
        }
        Some(ProbedFunction { text, node, body, name, parameters })
    }

    fn probe(&self, function: &ProbedFunction, site: usize, edits: &mut Edits) {
        let show =
            |it: &Parameter| format!("GRADEWRIGHT_SHOW({}), ", if it.is_shown { it.name } else { "\"?\"" });
        let shown: String = function.parameters.iter().map(show).collect();
        let [open, close] = function.inside();
        edits.insert(open, format!("GRADEWRIGHT_ENTER({site}, ({shown}0));"));

        let returns = function.own("return_statement", self);
        let gives_value = gives_value(function, &returns);
        // In C, `true` is the number 1.
        let is_bool = function.field("type").as_deref() == Some("bool") && !returns_pointer(function);
        for statement in returns {
            let value = parts(statement).pop();
            let before = match value.filter(|value| gives_value && value.kind() != "initializer_list") {
                Some(value) if PLAIN_VALUES.contains(&value.kind()) => {
                    let cast = if is_bool { "(bool)" } else { "" };
                    format!("GRADEWRIGHT_LEAVE_WITH({cast}{});", function.text_of(value))
                }
                Some(value) => {
                    let result = if is_bool { "GRADEWRIGHT_PASS_ON_BOOL" } else { "GRADEWRIGHT_PASS_ON" };
                    edits.insert(keyword(statement).end, format!(" {result}("));
                    edits.insert(value.end_byte(), ")");
                    continue;
                }
                None if value.is_some() => format!("GRADEWRIGHT_LEAVE_AFTER({});", u8::from(gives_value)),
                None => "GRADEWRIGHT_LEAVE();".to_owned(),
            };
            edits.replace(keyword(statement), format!("{{ {before} return"));
            edits.insert(statement.end_byte(), " }");
        }
        edits.insert(close, " GRADEWRIGHT_LEAVE(); ");
    }
}

fn returns_pointer(function: &ProbedFunction) -> bool {
    let declarator = function.node.child_by_field_name("declarator");
    declarator.is_some_and(|it| ["pointer_declarator", "reference_declarator"].contains(&it.kind()))
}

/// Where no type is written, `return step();` may give nothing, but `return 1;` settles it.
fn gives_value(function: &ProbedFunction, returns: &[Node]) -> bool {
    let head = function.node.child_by_field_name("declarator").map(|it| descendants(it, |_| true));
    let trailing = head.unwrap_or_default().into_iter().find(|node| node.kind() == "trailing_return_type");
    let trailing = trailing.map(|node| function.text_of(node).trim_start_matches("->").trim());
    match trailing.or_else(|| field_text(function.node, "type", function.text)) {
        Some("void") => returns_pointer(function),
        Some("auto") | None => {
            returns.iter().flat_map(|&it| parts(it)).any(|it| it.kind() != "call_expression")
        }
        Some(_) => true,
    }
}
