//! Probes for JavaScript, which call `probes` in `runtime/shared.js`.

use tree_sitter::Node;

use super::syntax::{Parameter, ProbeSyntax, ProbedFunction, field_text, keyword, name_given, parts};
use crate::language::edits::Edits;

pub const FUNCTION_KINDS: &[&str] = &[
    "function_declaration",
    "generator_function_declaration",
    "function_expression",
    "generator_function",
    "arrow_function",
    "method_definition",
];

pub struct JavaScript;

impl ProbeSyntax for JavaScript {
    fn function_kinds(&self) -> &'static [&'static str] {
        FUNCTION_KINDS
    }

    fn read<'a>(&self, node: Node<'a>, text: &'a str) -> Option<ProbedFunction<'a>> {
        let listed = node.child_by_field_name("parameters").map(parts);
        let mut parameters = Vec::new();
        for parameter in listed.unwrap_or_else(|| Vec::from_iter(node.child_by_field_name("parameter"))) {
            let pattern = parameter.child_by_field_name("left").unwrap_or(parameter);
            let names = if pattern.kind() == "identifier" { vec![pattern] } else { parts(pattern) };
            let names = names.into_iter().filter(|name| name.kind().contains("identifier"));
            parameters.extend(names.map(|name| Parameter::shown(&text[name.byte_range()])));
        }
        let body = node.child_by_field_name("body")?;
        // Inside our `try`, declaring a parameter again would no longer be an error.
        let declarations = parts(body).into_iter().filter(|part| part.kind() == "lexical_declaration");
        let mut declared = declarations.flat_map(parts).filter_map(|part| field_text(part, "name", text));
        if declared.any(|name| parameters.iter().any(|parameter| parameter.name == name)) {
            return None;
        }
        let name = field_text(node, "name", text).unwrap_or_else(|| name_given(node, text));
        Some(ProbedFunction { text, node, body, name, parameters })
    }

    fn probe(&self, function: &ProbedFunction, site: usize, edits: &mut Edits) {
        let names: Vec<&str> = function.parameters.iter().map(|parameter| parameter.name).collect();
        let enter = format!("__probes.isOn && __probes.enter({site}, [{}])", names.join(", "));
        let (start, end) =
            (format!("const __call = {enter}; try {{"), "} finally { __call && __probes.end(__call); }");
        if function.body.kind() != "statement_block" {
            edits.insert(function.body.start_byte(), format!("{{ {start} return __probes.leave(__call, "));
            edits.insert(function.body.end_byte(), format!("); {end} }}"));
            return;
        }
        let [open, close] = function.inside();
        let is_directive = |part: &Node| function.text_of(*part).starts_with(['"', '\'']);
        let directive = parts(function.body).into_iter().take_while(is_directive).last();
        edits.insert(directive.map_or(open, |part| part.end_byte()), format!(";{start}"));
        for statement in function.own("return_statement", self) {
            match parts(statement).first() {
                Some(value) => {
                    edits.insert(keyword(statement).end, " __probes.leave(__call, (");
                    edits.insert(value.end_byte(), "))");
                }
                // Without the semicolon, a bracket on the next line would call the result.
                None if !function.text_of(statement).ends_with(';') => {
                    edits.insert(keyword(statement).end, " __probes.leave(__call);");
                }
                None => edits.insert(keyword(statement).end, " __probes.leave(__call)"),
            }
        }
        edits.insert(close, format!(";__probes.leave(__call); {end}"));
    }
}
