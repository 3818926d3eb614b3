//! What each language says about its functions, so that they can be given probes.

use tree_sitter::Node;

use crate::language::edits::{Edits, descendants};

pub trait ProbeSyntax {
    /// The kinds of node that have a body of their own, with or without a name.
    fn function_kinds(&self) -> &'static [&'static str];

    /// `None` for one that cannot take a probe.
    fn read<'a>(&self, node: Node<'a>, text: &'a str) -> Option<ProbedFunction<'a>>;

    fn probe(&self, function: &ProbedFunction, site: usize, edits: &mut Edits);
}

pub struct ProbedFunction<'a> {
    /// All of its file.
    pub text: &'a str,
    pub node: Node<'a>,
    pub body: Node<'a>,
    /// Empty if it has none.
    pub name: &'a str,
    pub parameters: Vec<Parameter<'a>>,
}

pub struct Parameter<'a> {
    pub name: &'a str,
    /// Whether its value is reported.
    pub is_shown: bool,
}

impl<'a> Parameter<'a> {
    pub fn shown(name: &'a str) -> Self {
        Self { name, is_shown: true }
    }
}

impl<'a> ProbedFunction<'a> {
    pub fn text_of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// A field of its node, as one line without comments.
    pub fn field(&self, name: &str) -> Option<String> {
        let field = self.node.child_by_field_name(name)?;
        let mut text = self.text_of(field).to_owned();
        for comment in descendants(field, |_| true).into_iter().filter(Node::is_extra) {
            text = text.replace(self.text_of(comment), " ");
        }
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Its own nodes of this kind, and not those of a function inside it.
    pub fn own(&self, kind: &str, syntax: &dyn ProbeSyntax) -> Vec<Node<'a>> {
        let mut nodes = descendants(self.body, |node| !syntax.function_kinds().contains(&node.kind()));
        nodes.retain(|node| node.kind() == kind);
        // Of two that end at one byte, the inner one must be closed first.
        nodes.reverse();
        nodes
    }

    /// Just inside the braces of its body.
    pub fn inside(&self) -> [usize; 2] {
        [self.body.start_byte() + 1, self.body.end_byte() - 1]
    }
}

/// The named children of a node, without comments.
pub fn parts(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

pub fn field_text<'a>(node: Node, name: &str, text: &'a str) -> Option<&'a str> {
    Some(&text[node.child_by_field_name(name)?.byte_range()])
}

/// The first word of a `return` statement.
pub fn keyword(statement: Node) -> std::ops::Range<usize> {
    statement.start_byte()..statement.start_byte() + "return".len()
}

/// The name that a lambda is given: `solve` in `solve = LAMBDA`, `this.solve = LAMBDA` and
/// `solve = memoize(LAMBDA)`. It has none in `rows = lines.map(LAMBDA)`.
pub fn name_given<'a>(lambda: Node, text: &'a str) -> &'a str {
    let mut node = lambda;
    while let Some(parent) = node.parent() {
        let callee = parent.child_by_field_name("function").map(|callee| callee.kind());
        let is_wrapper = callee == Some("identifier")
            || ["arguments", "argument_list", "parenthesized_expression"].contains(&parent.kind());
        if !is_wrapper {
            let is_binding = ["declarator", "assignment", "let_declaration", "pair", "field_definition"]
                .iter()
                .any(|word| parent.kind().contains(word));
            let fields = ["name", "left", "declarator", "pattern", "key", "property"];
            let target =
                fields.iter().find_map(|field| field_text(parent, field, text)).filter(|_| is_binding);
            let is_gap = |c: char| !c.is_alphanumeric() && c != '_' && c != '$';
            let mut words = target.unwrap_or("").split('[').next().unwrap_or("").split(is_gap);
            return words.rfind(|word| !word.is_empty()).unwrap_or("");
        }
        node = parent;
    }
    ""
}
