//! Parses each file and gathers its facts. One file a grammar, over a shared walker.

mod c;
mod c_types;
mod definitions;
mod flow;
mod hidden;
mod java;
mod javascript;
mod matlab;
mod old_c;
mod python;
mod rust;
mod term;
mod tokens;
mod walker;

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::facts::Facts;
use crate::model::{Language, Source};
pub use definitions::Definitions;
use walker::Walker;

/// Reads the nodes that are special to one grammar. False leaves a node to the shared walker.
type Reader = for<'a> fn(&mut Walker<'a>, Node<'a>) -> bool;

/// Parsing stops after this many reports of progress, so that the bound does not depend on the machine.
const MOST_PARSE_STEPS: usize = 40_000;
/// Recovery from errors can be slow within few steps.
const MOST_PARSE_TIME: Duration = Duration::from_secs(20);

pub fn read(language: Language, files: &[Source]) -> (Facts, Definitions) {
    let (grammar, reader): (_, Reader) = match language {
        Language::Python => (tree_sitter_python::LANGUAGE, python::read),
        Language::Java => (tree_sitter_java::LANGUAGE, java::read),
        Language::C => (tree_sitter_c::LANGUAGE, c::read),
        Language::Cpp => (tree_sitter_cpp::LANGUAGE, c::read),
        Language::Rust => (tree_sitter_rust::LANGUAGE, rust::read),
        Language::JavaScript => (tree_sitter_javascript::LANGUAGE, javascript::read),
        Language::Matlab => (tree_sitter_matlab::LANGUAGE, matlab::read),
    };
    let (mut facts, mut definitions, mut prototypes) =
        (Facts::new(language), Definitions::default(), Vec::new());
    let deadline = Instant::now() + MOST_PARSE_TIME;
    for file in files {
        let plain = match language {
            Language::Matlab => Some(super::matlab::octave::as_matlab(&file.text)),
            Language::C => Some(old_c::without_declarations(&file.text)),
            _ => None,
        };
        let text = plain.as_deref().unwrap_or(&file.text);
        let mut tree = parse(&grammar.into(), text, deadline);
        // Old C may leave out a function's type, which only the grammar of C++ allows.
        if language == Language::C && tree.as_ref().is_some_and(|tree| tree.root_node().has_error()) {
            let other = parse(&tree_sitter_cpp::LANGUAGE.into(), text, deadline);
            tree = other.filter(|tree| !tree.root_node().has_error()).or(tree);
        }
        let heads: Vec<(usize, Tree)>;
        let mut walker = Walker::new(&mut facts, &mut definitions, reader, &file.path, text);
        match &tree {
            Some(tree) => {
                walker.visit(tree.root_node());
                walker.note_errors(tree.root_node());
            }
            None => walker.syntax_error(1, true),
        }
        if tree.as_ref().is_none_or(|tree| tree.root_node().has_error()) {
            hidden::allow_for_main(&mut walker);
            let parsed = hidden::functions(&walker).into_iter();
            let parsed =
                parsed.filter_map(|(line, text)| Some((line, parse(&grammar.into(), &text, deadline)?)));
            heads = parsed.filter(|(_, head)| !head.root_node().has_error()).collect();
            for (line, head) in &heads {
                walker.visit(head.root_node());
                walker.syntax_error(*line, true);
            }
        }
        prototypes.append(&mut walker.prototypes);
    }
    for function in &mut definitions.functions {
        let length = files[function.file].text.len();
        function.bytes.end = function.bytes.end.min(length);
    }
    c_types::apply_default_arguments(&mut facts, &mut definitions.functions, &prototypes);
    if language == Language::C {
        for function in &mut definitions.functions {
            old_c::type_parameters(function, &files[function.file].text);
        }
    }
    (facts, definitions)
}

fn parse(grammar: &tree_sitter::Language, text: &str, deadline: Instant) -> Option<Tree> {
    let mut steps = 0;
    let mut progress = |_: &ParseState| {
        steps += 1;
        let spent = steps > MOST_PARSE_STEPS || Instant::now() > deadline;
        if spent { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let mut parser = Parser::new();
    parser.set_language(grammar).ok()?;
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(&mut |at, _| text.as_bytes().get(at..).unwrap_or_default(), None, Some(options))
}

/// The named children of a node, without comments.
fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| child.is_error() || !child.is_extra()).collect()
}

/// The children of a field, if the node has it.
fn children_of<'a>(node: Node<'a>, name: &str) -> Vec<Node<'a>> {
    field(node, name).map(children).unwrap_or_default()
}

fn field<'a>(node: Node<'a>, name: &str) -> Option<Node<'a>> {
    node.child_by_field_name(name)
}

fn fields<'a>(node: Node<'a>, name: &str) -> Vec<Node<'a>> {
    node.children_by_field_name(name, &mut node.walk()).collect()
}

fn child_of_kind<'a>(node: Node<'a>, kind: &str) -> Option<Node<'a>> {
    node.children(&mut node.walk()).find(|child| child.kind() == kind)
}

/// The nodes of these kinds at or under `node`, in order, not looking inside one that is found.
fn find_all<'a>(node: Node<'a>, kinds: &[&str]) -> Vec<Node<'a>> {
    let (mut found, mut waiting) = (Vec::new(), vec![node]);
    while let Some(node) = waiting.pop() {
        if kinds.contains(&node.kind()) {
            found.push(node);
        } else {
            waiting.extend(children(node).into_iter().rev());
        }
    }
    found
}

fn line(node: Node) -> usize {
    node.start_position().row + 1
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
