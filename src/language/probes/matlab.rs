//! Probes for MATLAB, which call `runtime/gradewright_probe.m`.

use tree_sitter::Node;

use super::syntax::{Parameter, ProbeSyntax, ProbedFunction, field_text, keyword, parts};
use crate::language::edits::{Edits, descendants};

pub struct Matlab;

fn part<'a>(node: Node<'a>, kind: &str) -> Option<Node<'a>> {
    parts(node).into_iter().rfind(|part| part.kind() == kind)
}

impl ProbeSyntax for Matlab {
    fn function_kinds(&self) -> &'static [&'static str] {
        &["function_definition", "lambda"]
    }

    fn read<'a>(&self, node: Node<'a>, text: &'a str) -> Option<ProbedFunction<'a>> {
        let listed = part(node, "function_arguments").map(parts).unwrap_or_default();
        let names = listed.into_iter().filter(|name| name.kind() == "identifier");
        let parameters = names.map(|name| Parameter::shown(&text[name.byte_range()])).collect();
        Some(ProbedFunction {
            text,
            node,
            body: part(node, "block")?,
            name: field_text(node, "name", text)?,
            parameters,
        })
    }

    fn probe(&self, function: &ProbedFunction, site: usize, edits: &mut Edits) {
        // A nested function shares its parent's variables, so each has a name of its own.
        let (is_on, call) = (format!("gradewright_on{site}"), format!("gradewright_call{site}"));
        let names: String = function.parameters.iter().map(|it| format!(", {}", it.name)).collect();
        let report = |values: &str| format!("{call} = gradewright_probe('>', {site}{values});");
        // Asked once, since a call of `getenv` takes as long as that of a small function.
        let enter = format!(
            "persistent {is_on} = ~isempty(getenv('GRADEWRIGHT_TRACE')); \
             if {is_on}, if nargin >= {}, {} else, {} end; end; ",
            function.parameters.iter().filter(|it| it.name != "varargin").count(),
            report(&names),
            report("")
        );
        edits.insert(function.body.start_byte(), enter);

        let outputs = part(function.node, "function_output").map(|it| descendants(it, |_| true));
        let output = outputs.unwrap_or_default().into_iter().find(|node| node.kind() == "identifier");
        let without_value = format!("gradewright_probe('<', {call});");
        let leave = match output.map(|output| function.text_of(output)) {
            Some(name) => format!(
                "if {is_on}, if exist('{name}', 'var'), gradewright_probe('<', {call}, {name}); \
                 else, {without_value} end; end; "
            ),
            None => format!("if {is_on}, {without_value} end; "),
        };
        for statement in function.own("return_statement", self) {
            edits.replace(keyword(statement), format!("{leave}return"));
        }
        // After the last statement, and before any comment or `end`.
        let last = parts(function.body).into_iter().rfind(|part| part.kind() != "function_definition");
        let last = last.unwrap_or(function.body);
        let mut end = last.start_byte() + function.text_of(last).trim_end().len();
        let rest = &function.text[end..];
        if rest.trim_start_matches(' ').starts_with(';') {
            end += rest.find(';').unwrap_or(0) + 1;
        }
        edits.insert(end, format!(", {leave}"));
    }
}
