//! Probes for Java, which call `runtime/Probe.java`.

use tree_sitter::Node;

use super::syntax::{Parameter, ProbeSyntax, ProbedFunction, field_text, keyword, name_given, parts};
use crate::language::edits::Edits;

pub struct Java;

impl ProbeSyntax for Java {
    fn function_kinds(&self) -> &'static [&'static str] {
        &["method_declaration", "constructor_declaration", "lambda_expression"]
    }

    fn read<'a>(&self, node: Node<'a>, text: &'a str) -> Option<ProbedFunction<'a>> {
        let body = node.child_by_field_name("body")?;
        // Only the compiler knows whether a lambda that is one call gives a value.
        if body.kind() == "method_invocation" || node.child_by_field_name("dimensions").is_some() {
            return None;
        }
        let listed = node.child_by_field_name("parameters")?;
        let listed = if listed.kind() == "identifier" { vec![listed] } else { parts(listed) };
        let name_of = |parameter: Node| match parameter.kind() {
            "identifier" => Some(&text[parameter.byte_range()]),
            _ => field_text(parameter, "name", text),
        };
        let parameters = listed.into_iter().filter_map(name_of).map(Parameter::shown).collect();
        let name = field_text(node, "name", text).unwrap_or_else(|| name_given(node, text));
        Some(ProbedFunction { text, node, body, name, parameters })
    }

    fn probe(&self, function: &ProbedFunction, site: usize, edits: &mut Edits) {
        let call = format!("gradewright$call{site}");
        let names: Vec<&str> = function.parameters.iter().map(|parameter| parameter.name).collect();
        let enter =
            format!("gradewright.Probe.enter({site}, new java.lang.Object[] {{{}}})", names.join(", "));
        let start = format!("final int {call} = gradewright.Probe.isOn ? {enter} : 0; try {{");
        let end = format!("}} finally {{ if ({call} != 0) gradewright.Probe.end({call}); }}");
        let leave = format!("if ({call} != 0) gradewright.Probe.leave({call}");
        if !["block", "constructor_body"].contains(&function.body.kind()) {
            let pass_on = format!("{{ {start} return gradewright.Probe.passOn({call}, ");
            edits.insert(function.body.start_byte(), pass_on);
            edits.insert(function.body.end_byte(), format!("); {end} }}"));
            return;
        }

        let (kind, returns) = (function.field("type"), function.own("return_statement", self));
        let gives_value = match &kind {
            Some(kind) => kind != "void",
            None => returns.iter().any(|&statement| !parts(statement).is_empty()),
        };
        let [open, close] = function.inside();
        let is_super = |part: &Node| part.kind() == "explicit_constructor_invocation";
        let open = parts(function.body).into_iter().find(is_super).map_or(open, |part| part.end_byte());
        // After `if (true) { ... }`, the compiler takes our last statement to be reachable.
        edits.insert(open, format!("{start}{}", if gives_value { "" } else { " if (true) {" }));
        for statement in returns {
            match (parts(statement).first(), &kind) {
                (None, _) => edits.replace(keyword(statement), format!("{{ {leave}); return")),
                (Some(value), None) => {
                    edits.replace(keyword(statement), format!("{{ return gradewright.Probe.passOn({call},"));
                    edits.insert(value.end_byte(), ")");
                }
                (Some(value), Some(kind)) => {
                    let kept = format!("gradewright$value{site}");
                    edits.replace(keyword(statement), format!("{{ {kind} {kept} ="));
                    edits.insert(value.end_byte(), format!("; {leave}, {kept}); return {kept}"));
                }
            }
            edits.insert(statement.end_byte(), " }");
        }
        edits.insert(close, if gives_value { end } else { format!("}} {leave}); {end}") });
    }
}
