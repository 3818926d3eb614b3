//! Probes for Rust, which call `runtime/probe.rs`.

use tree_sitter::Node;

use super::syntax::{Parameter, ProbeSyntax, ProbedFunction, field_text, keyword, name_given, parts};
use crate::language::edits::Edits;

const PROBE: &str = "crate::gradewright_probe";

pub struct Rust;

/// Printing a grid or an object would slow every build, and would be too long to show.
fn is_small(kind: &str) -> bool {
    let is_object =
        |name: &str| name.starts_with(char::is_uppercase) && !name.starts_with("Vec<") && name != "String";
    let is_lent = kind.starts_with("&mut") || kind.strip_prefix('&').is_some_and(is_object);
    !is_lent && kind.matches(['[', '<']).count() <= 1
}

impl ProbeSyntax for Rust {
    fn function_kinds(&self) -> &'static [&'static str] {
        &["function_item", "closure_expression", "async_block"]
    }

    fn read<'a>(&self, node: Node<'a>, text: &'a str) -> Option<ProbedFunction<'a>> {
        let listed = node.child_by_field_name("parameters")?;
        if text[node.start_byte()..listed.start_byte()].split_whitespace().any(|word| word == "const") {
            return None;
        }
        let mut parameters = Vec::new();
        for parameter in parts(listed) {
            let pattern = parameter.child_by_field_name("pattern").unwrap_or(parameter);
            let names = if pattern.kind() == "tuple_pattern" { parts(pattern) } else { vec![pattern] };
            let is_shown = field_text(parameter, "type", text).is_some_and(is_small);
            let names = names.into_iter().filter(|name| name.kind() == "identifier");
            parameters.extend(names.map(|name| Parameter { name: &text[name.byte_range()], is_shown }));
        }
        let name = field_text(node, "name", text).unwrap_or_else(|| name_given(node, text));
        Some(ProbedFunction { text, node, body: node.child_by_field_name("body")?, name, parameters })
    }

    fn probe(&self, function: &ProbedFunction, site: usize, edits: &mut Edits) {
        let show = |name: &str| format!("(&{PROBE}::Value(&{name})).gradewright_shown()");
        let argument = |it: &Parameter| if it.is_shown { show(it.name) } else { "&\"?\"".to_owned() };
        let arguments: Vec<String> = function.parameters.iter().map(argument).collect();
        let enter = format!(
            "{{ use {PROBE}::{{Printable as _, Unprintable as _}}; let gradewright_call = \
             if {PROBE}::is_on() {{ {PROBE}::enter({site}, &[{}]) }} else {{ {PROBE}::Call(0) }}; ",
            arguments.join(", ")
        );
        // The type of a `let` can be anything but these.
        let kind = function
            .field("return_type")
            .filter(|kind| !kind.contains("impl ") && kind != "!" && kind != "()");
        let Some(kind) = kind else {
            edits.insert(function.body.start_byte(), enter);
            edits.insert(function.body.end_byte(), " }");
            return;
        };
        let keep = format!("let gradewright_value: {kind} = ");
        let leave = format!(
            "; if gradewright_call.0 != 0 {{ gradewright_call.leave({}); }} gradewright_value }}",
            show("gradewright_value")
        );
        edits.insert(function.body.start_byte(), format!("{enter}{keep}"));
        for expression in function.own("return_expression", self) {
            if let Some(value) = parts(expression).first() {
                edits.insert(keyword(expression).end, format!(" {{ {keep}"));
                edits.insert(value.end_byte(), &leave);
            }
        }
        edits.insert(function.body.end_byte(), leave);
    }
}
