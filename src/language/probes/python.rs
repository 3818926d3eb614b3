//! Python needs no edit. The interpreter itself calls `grader_probe.py` for each function that has a site.

use tree_sitter::Node;

use super::syntax::{Parameter, ProbeSyntax, ProbedFunction, field_text, name_given, parts};
use crate::language::edits::Edits;

pub struct Python;

impl ProbeSyntax for Python {
    fn function_kinds(&self) -> &'static [&'static str] {
        &["function_definition", "lambda", "generator_expression"]
    }

    fn read<'a>(&self, node: Node<'a>, text: &'a str) -> Option<ProbedFunction<'a>> {
        let name = match node.kind() {
            "function_definition" => field_text(node, "name", text)?,
            "lambda" => name_given(node, text),
            _ => return None,
        };
        let mut parameters = Vec::new();
        for parameter in node.child_by_field_name("parameters").map(parts).unwrap_or_default() {
            let name =
                if parameter.kind() == "identifier" { Some(parameter) } else { parameter.named_child(0) };
            let name = name.filter(|name| name.kind() == "identifier").map(|name| &text[name.byte_range()]);
            parameters.extend(name.filter(|name| !["self", "cls"].contains(name)).map(Parameter::shown));
        }
        Some(ProbedFunction { text, node, body: node.child_by_field_name("body")?, name, parameters })
    }

    fn probe(&self, _: &ProbedFunction, _: usize, _: &mut Edits) {}
}
