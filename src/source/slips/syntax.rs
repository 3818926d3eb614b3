//! A file's syntax tree, in the terms that all seven grammars share: calls, blocks, loops and returns.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use super::names::known_words;
use crate::model::{Language, Source};
use crate::source::outline;

const CALLS: [&str; 4] = ["call", "call_expression", "method_invocation", "function_call"];
const BLOCKS: [&str; 3] = ["block", "compound_statement", "statement_block"];

pub struct SyntaxTree<'a> {
    pub language: Language,
    pub source: &'a str,
    /// Parents before their children, in the order of the text.
    pub nodes: Vec<Node<'a>>,
    pub functions: Vec<FunctionSpan>,
    /// The calls that functions make of themselves.
    pub recursive_calls: Vec<Range<usize>>,
    /// Each use of a variable.
    pub variables: Vec<Node<'a>>,
}

pub struct FunctionSpan {
    pub name: String,
    pub bytes: Range<usize>,
    pub parameters: Vec<String>,
    /// MATLAB's.
    pub outputs: Vec<String>,
    pub is_recursive: bool,
    /// What each of its `return`s gives, where that is anything.
    pub results: Vec<String>,
    /// Its declared result is a value.
    pub declares_result: bool,
}

impl<'a> SyntaxTree<'a> {
    pub fn new(language: Language, source: &'a Source, root: Node<'a>) -> Self {
        let (mut nodes, mut waiting) = (Vec::new(), vec![root]);
        while let Some(node) = waiting.pop() {
            nodes.push(node);
            waiting.extend(parts(node).into_iter().rev());
        }
        let mut syntax = Self {
            language,
            source: &source.text,
            nodes,
            functions: Vec::new(),
            recursive_calls: Vec::new(),
            variables: Vec::new(),
        };
        for function in outline(language, std::slice::from_ref(source)).functions {
            let inside = || syntax.nodes.iter().filter(|node| function.bytes.contains(&node.start_byte()));
            let returned = inside().filter(|node| is_return(**node)).filter_map(|node| parts(*node).pop());
            let declared = function.returns.unwrap_or_default();
            let outputs = declared.split(',').map(str::trim).filter(|name| !name.is_empty());
            let function = FunctionSpan {
                is_recursive: inside().any(|node| syntax.callee(*node) == Some(&function.name)),
                results: returned.map(|value| syntax.text(value).to_owned()).collect(),
                outputs: outputs.filter(|_| language == Language::Matlab).map(str::to_owned).collect(),
                declares_result: !["", "void", "None", "()"].contains(&declared.as_str()),
                parameters: function.parameters.into_iter().map(|parameter| parameter.name).collect(),
                name: function.name,
                bytes: function.bytes,
            };
            syntax.functions.push(function);
        }
        for &node in &syntax.nodes {
            if syntax.own_callee(node).is_some_and(|callee| callee.bytes.contains(&node.start_byte())) {
                syntax.recursive_calls.push(node.byte_range());
            }
        }
        let known = known_words(language);
        syntax.variables =
            syntax.nodes.iter().copied().filter(|&it| syntax.is_variable(it, &known)).collect();
        syntax
    }

    fn is_variable(&self, node: Node, known: &BTreeSet<&str>) -> bool {
        if node.kind() != "identifier" || self.function_called(self.text(node)).is_some() {
            return false;
        }
        let before = self.source.get(..node.start_byte()).unwrap_or_default();
        let after = self.source.get(node.end_byte()..).unwrap_or_default();
        let is_member = (before.ends_with('.') && !before.ends_with("..")) || before.ends_with("::");
        let is_called = after.starts_with(['(', '!']) && !after.starts_with("!=");
        // MATLAB writes an index like a call.
        let is_library = known.contains(self.text(node)) && (is_called || after.starts_with(['.', ':']));
        !is_member && !is_library && (!is_called || self.language == Language::Matlab)
    }

    pub fn text(&self, node: Node) -> &'a str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    pub fn first_error(&self) -> Option<usize> {
        let mut node = *self.nodes.first().filter(|root| root.has_error())?;
        while let Some(inner) = node.children(&mut node.walk()).find(Node::has_error) {
            node = inner;
        }
        Some(node.start_position().row + 1)
    }

    /// The innermost one.
    pub fn function_at(&self, byte: usize) -> Option<&FunctionSpan> {
        let around = self.functions.iter().filter(|function| function.bytes.contains(&byte));
        around.min_by_key(|function| function.bytes.len())
    }

    pub fn function_called(&self, name: &str) -> Option<&FunctionSpan> {
        self.functions.iter().find(|function| function.name == name)
    }

    /// The last name of what a call calls.
    pub fn callee(&self, node: Node) -> Option<&'a str> {
        if !CALLS.contains(&node.kind()) {
            return None;
        }
        let callee = node.child_by_field_name("function").or(node.child_by_field_name("name"))?;
        self.text(callee).rsplit(['.', ':', '>']).next()
    }

    /// The student's function that a node calls.
    pub fn own_callee(&self, node: Node) -> Option<&FunctionSpan> {
        self.function_called(self.callee(node)?)
    }

    /// The text of the function around a node, or else of the file.
    pub fn surroundings(&self, node: Node) -> &'a str {
        let function = self.function_at(node.start_byte());
        function.and_then(|function| self.source.get(function.bytes.clone())).unwrap_or(self.source)
    }

    /// The blanks before the first word of a node's line.
    pub fn margin(&self, node: Node) -> &'a str {
        let line = &self.source[self.line_of(node)];
        &line[..line.len() - line.trim_start().len()]
    }

    /// The bytes of the line on which a node starts, without its line end.
    pub fn line_of(&self, node: Node) -> Range<usize> {
        let at = self.source.floor_char_boundary(node.start_byte());
        let start = self.source[..at].rfind('\n').map_or(0, |end| end + 1);
        start..self.source[at..].find('\n').map_or(self.source.len(), |length| at + length)
    }

    /// Whether it is part of a call, a pair or a comparison that its function has twice. A line that was
    /// copied and not quite changed looks like that.
    pub fn is_repeated(&self, node: Node) -> bool {
        let is_unit = |it: &Node| {
            let is_group =
                ["tuple", "array", "list", "compar", "binary"].iter().any(|k| it.kind().contains(k));
            let is_step = it.kind().contains("binary") && !self.text(*it).contains(['<', '>']);
            let is_index = it.kind().contains("access") || it.kind().contains("argument");
            self.own_callee(*it).is_some() || (is_group && !is_step && !is_index)
        };
        let unit = ancestors(node).take(4).find(is_unit);
        let count = |unit: Node| self.surroundings(unit).matches(self.text(unit)).count();
        unit.is_some_and(|unit| count(unit) > 1 && !unit.parent().is_some_and(is_loop))
    }
}

/// The named children, without comments.
pub fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|part| part.is_error() || !part.is_extra()).collect()
}

/// A node, and then those around it.
pub fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(Some(node), Node::parent)
}

pub fn arguments(call: Node) -> Vec<Node> {
    let is_list = |part: &Node| ["arguments", "argument_list"].contains(&part.kind());
    parts(call).into_iter().find(is_list).map(parts).unwrap_or_default()
}

/// The two sides of a binary operator or an assignment, and the operator between.
pub fn operation(node: Node) -> Option<(Node, Node, Node)> {
    let kinds = ["binary_", "comparison_", "boolean_operator", "assignment"];
    if !kinds.iter().any(|kind| node.kind().contains(kind)) {
        return None;
    }
    let children: Vec<Node> = node.children(&mut node.walk()).filter(|child| !child.is_extra()).collect();
    match children[..] {
        [left, operator, right] if !operator.is_named() => Some((left, operator, right)),
        _ => None,
    }
}

pub fn is_block(node: Node) -> bool {
    BLOCKS.contains(&node.kind())
}

pub fn is_loop(node: Node) -> bool {
    let kind = node.kind();
    node.is_named() && (kind.starts_with("for_") || kind.starts_with("while_") || kind.contains("_for_"))
}

pub fn is_if(node: Node) -> bool {
    ["if_statement", "if_expression"].contains(&node.kind())
}

pub fn is_return(node: Node) -> bool {
    ["return_statement", "return_expression"].contains(&node.kind())
}

/// What a statement consists of, where the grammar wraps an expression to make it one.
pub fn unwrapped(statement: Node) -> Node {
    match parts(statement)[..] {
        [inner] if statement.kind() == "expression_statement" => inner,
        _ => statement,
    }
}
