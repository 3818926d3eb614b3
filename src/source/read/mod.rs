//! Parses each file and gathers its facts. One file a grammar, over a shared walker.

mod c;
mod c_types;
mod definitions;
mod flow;
mod hidden;
mod java;
mod javascript;
mod leaves;
mod matlab;
mod old_c;
mod python;
mod rust;
mod term;
mod tokens;
mod walker;

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

use super::facts::Facts;
use super::{Function, TypeDefinition, Variable};
use crate::model::{Language, Source};
pub use leaves::{Token, TokenKind};
use walker::{Header, Walker};

#[derive(Default)]
pub struct Definitions {
    pub functions: Vec<Function>,
    pub variables: Vec<Variable>,
    pub types: Vec<TypeDefinition>,
}

/// Reads the nodes that are special to one grammar. False leaves a node to the shared walker.
type Reader = for<'a> fn(&mut Walker<'a>, Node<'a>) -> bool;

/// Parsing stops after this many reports of progress, so that the bound does not depend on the machine.
const MOST_PARSE_STEPS: usize = 40_000;
/// Recovery from errors can be slow within few steps.
const MOST_PARSE_TIME: Duration = Duration::from_secs(20);

pub fn read(language: Language, files: &[Source]) -> (Facts, Definitions) {
    let mut facts = Facts::new(language);
    let mut definitions = Definitions::default();
    let mut prototypes = Vec::new();
    let deadline = Instant::now() + MOST_PARSE_TIME;
    for file in files {
        prototypes.extend(read_file(file, &mut facts, &mut definitions, deadline));
    }
    c_types::apply_default_arguments(&mut facts, &mut definitions.functions, &prototypes);
    for function in &mut definitions.functions {
        let text = &files[function.file].text;
        function.bytes.end = function.bytes.end.min(text.len());
        if language == Language::C {
            old_c::type_parameters(function, text);
        }
    }
    (facts, definitions)
}

/// The tokens of one file. None, if it cannot be parsed at all.
pub fn tokens(language: Language, source: &str) -> Vec<Token> {
    let text = as_grammar_has_it(language, source);
    let tree = parse(&grammar(language).0, &text, Instant::now() + MOST_PARSE_TIME);
    tree.map(|tree| leaves::of(tree.root_node(), &text)).unwrap_or_default()
}

/// The tree that the outline is made from, with the text that was parsed. Every byte of that is in its place.
pub fn syntax_tree(language: Language, source: &str) -> Option<(Tree, Cow<'_, str>)> {
    let text = as_grammar_has_it(language, source);
    Some((parse_file(language, &text, Instant::now() + MOST_PARSE_TIME)?, text))
}

/// The source without the dialects that the language's grammar lacks.
fn as_grammar_has_it(language: Language, source: &str) -> Cow<'_, str> {
    match language {
        Language::Matlab => Cow::Owned(super::matlab::octave::as_matlab(source)),
        Language::C => Cow::Owned(old_c::without_declarations(source)),
        _ => Cow::Borrowed(source),
    }
}

fn grammar(language: Language) -> (tree_sitter::Language, Reader) {
    match language {
        Language::Python => (tree_sitter_python::LANGUAGE.into(), python::read),
        Language::Java => (tree_sitter_java::LANGUAGE.into(), java::read),
        Language::C => (tree_sitter_c::LANGUAGE.into(), c::read),
        Language::Cpp => (tree_sitter_cpp::LANGUAGE.into(), c::read),
        Language::Rust => (tree_sitter_rust::LANGUAGE.into(), rust::read),
        Language::JavaScript => (tree_sitter_javascript::LANGUAGE.into(), javascript::read),
        Language::Matlab => (tree_sitter_matlab::LANGUAGE.into(), matlab::read),
    }
}

/// Adds one file's facts and definitions, and gives its prototypes.
fn read_file(
    file: &Source,
    facts: &mut Facts,
    definitions: &mut Definitions,
    deadline: Instant,
) -> Vec<Header> {
    let language = facts.language;
    let (grammar, reader) = grammar(language);
    let text = as_grammar_has_it(language, &file.text);
    let tree = parse_file(language, &text, deadline);

    let mut heads: Vec<(usize, Tree)> = Vec::new();
    let mut walker = Walker::new(facts, definitions, reader, &file.path, &text);
    match &tree {
        Some(tree) => {
            walker.visit(tree.root_node());
            walker.note_errors(tree.root_node());
        }
        None => walker.syntax_error(1, true),
    }
    if !tree.as_ref().is_some_and(is_sound) {
        hidden::allow_for_main(&mut walker);
        for (line, head) in hidden::functions(&walker) {
            heads.extend(parse(&grammar, &head, deadline).filter(is_sound).map(|head| (line, head)));
        }
    }
    for (line, head) in &heads {
        walker.visit(head.root_node());
        walker.syntax_error(*line, true);
    }
    walker.prototypes
}

fn is_sound(tree: &Tree) -> bool {
    !tree.root_node().has_error()
}

fn parse_file(language: Language, text: &str, deadline: Instant) -> Option<Tree> {
    let tree = parse(&grammar(language).0, text, deadline);
    // Old C may leave out a function's type, which only the grammar of C++ allows.
    if language == Language::C && tree.as_ref().is_some_and(|tree| !is_sound(tree)) {
        return parse(&tree_sitter_cpp::LANGUAGE.into(), text, deadline).filter(is_sound).or(tree);
    }
    tree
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
