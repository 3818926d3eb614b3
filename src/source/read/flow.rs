//! The nodes that the grammars share: calls, names, blocks, conditions and loops.
//!
//! This is also where code is found to be dead. In `if (0) f(); return; g();` both calls are recorded, since
//! a compiler needs their definitions, but as `dead`, so that neither counts toward recursion.

use tree_sitter::Node;

use super::walker::Walker;
use super::{children, field, fields, line};
use crate::model::Language;
use crate::source::facts::{How, Term};

/// Their callbacks run from the event loop, so one that registers itself again is a loop.
const EVENTS: &[&str] = &["on", "once", "question", "addListener", "addEventListener", "read", "readFile"];
const TIMERS: &[&str] = &["setTimeout", "setImmediate", "setInterval", "nextTick"];
/// As statements, these only hold the window open or prepare a stream.
const PAUSES: &[&str] = &[
    "input(",
    "raw_input(",
    "getchar()",
    "getch()",
    "_getch()",
    "cin.get()",
    "cin.ignore(",
    "System.in.read()",
    "cin.tie(",
    "cin.clear()",
    "cin.sync",
    "fflush(stdin)",
];

impl<'a> Walker<'a> {
    pub(super) fn read_flow(&mut self, node: Node<'a>) -> bool {
        if let Some(word) = construct(node.kind()) {
            self.note_construct(word, node);
        }
        match node.kind() {
            "call" | "call_expression" => {
                let Some(callee) = field(node, "function") else { return false };
                self.visit_receiver(callee);
                self.call(self.term(callee), field(node, "arguments"), node.start_byte());
            }
            "identifier" | "shorthand_property_identifier" => self.value(self.term(node), node.start_byte()),
            "type_identifier" => self.record(Term::name(self.text(node)), How::Mention, node.start_byte()),
            "attribute" | "member_expression" | "scoped_identifier" | "qualified_identifier" => {
                self.visit_receiver(node);
                self.value(self.term(node), node.start_byte());
            }
            // Here a field is never a method.
            "field_access" | "field_expression" => {
                self.visit_receiver(node);
                self.record(self.term(node), How::Mention, node.start_byte());
            }
            "expression_statement" => {
                let text = self.text(node).trim_start_matches("std::");
                let skips_line =
                    text.strip_suffix(".nextLine();").is_some_and(|name| !name.contains(['=', '(']));
                let pauses = skips_line || PAUSES.iter().any(|pause| text.starts_with(pause));
                self.with(|around| around.pauses = pauses, |walker| walker.visit_children(node));
            }
            "block" | "compound_statement" | "statement_block" | "constructor_body" => self.block(node),
            "if_statement"
            | "if_expression"
            | "elif_clause"
            | "elseif_clause"
            | "ternary_expression"
            | "conditional_expression"
            | "while_statement"
            | "while_expression"
            | "for_statement"
            | "preproc_if"
            | "preproc_elif" => self.conditional(node),
            "binary_expression" | "boolean_operator" => self.operator(node),
            "switch_statement" | "switch_expression" | "match_expression" | "match_statement" => {
                self.scope().branches = true;
                return false;
            }
            _ => return false,
        }
        true
    }

    pub fn note_construct(&mut self, word: &'static str, node: Node) {
        self.scope().branches = true;
        if !self.around.dead {
            self.scope().constructs.push((word, line(node)));
        }
    }

    pub fn call(&mut self, callee: Term, arguments: Option<Node<'a>>, at: usize) {
        let list = arguments.map(|list| match list.kind() {
            "generator_expression" | "template_string" => vec![list],
            _ => children(list),
        });
        let list = list.unwrap_or_default();
        let name =
            callee.last_name().filter(|_| self.facts.language == Language::JavaScript).unwrap_or_default();
        for &argument in &list {
            let later = (EVENTS.contains(&name) && matches!(callee, Term::Member(..)))
                || (TIMERS.contains(&name) && argument.kind() == "identifier" && list.len() <= 2);
            self.with(
                |around| (around.argument, around.later) = (true, later),
                |walker| walker.visit(argument),
            );
        }
        let spread = |node: &Node| {
            matches!(
                node.kind(),
                "list_splat" | "dictionary_splat" | "spread_element" | "parameter_pack_expansion"
            )
        };
        let terms = (!list.iter().any(spread)).then(|| list.iter().map(|&node| self.term(node)).collect());
        self.record(callee, How::Call(terms), at);
    }

    /// Reads what stands before the last dot of `node`. A name there is not handed on: `f.count` is no call
    /// of `f`.
    pub fn visit_receiver(&mut self, node: Node<'a>) {
        let mut node = node;
        while let Some((receiver, _)) = self.split_member(node) {
            node = receiver;
            let term = self.term(node);
            if matches!(term, Term::Name(_) | Term::Member(..)) {
                self.record(term, How::Mention, node.start_byte());
            }
        }
        // What is left of `::f` is a name too.
        if !node.kind().ends_with("_identifier") && !matches!(self.term(node), Term::Name(_)) {
            self.with(|around| around.argument = true, |walker| walker.visit(node));
        }
    }

    fn block(&mut self, node: Node<'a>) {
        let dead = self.around.dead;
        self.with(
            |around| around.block = node.byte_range(),
            |walker| {
                for statement in children(node) {
                    // A label, a case or a macro may lead past the `return`.
                    let kind = statement.kind();
                    if matches!(kind, "labeled_statement" | "case_statement") || kind.starts_with("preproc") {
                        walker.around.dead = dead;
                    }
                    walker.visit(statement);
                    let returns = kind == "return_statement"
                        || (kind == "expression_statement"
                            && statement
                                .named_child(0)
                                .is_some_and(|inner| inner.kind() == "return_expression"));
                    walker.around.dead |= returns && !node.has_error();
                }
            },
        );
    }

    fn conditional(&mut self, node: Node<'a>) {
        self.scope().branches = true;
        let parts = children(node);
        let (condition, otherwise) = match (self.facts.language, node.kind()) {
            (Language::Python, "conditional_expression") => {
                (parts.get(1).copied(), Vec::from_iter(parts.last().copied()))
            }
            _ => (field(node, "condition"), fields(node, "alternative")),
        };
        let truth = condition.and_then(|condition| constant(self.text(condition)));
        let is_loop = construct(node.kind()).is_some();
        let dead = self.around.dead;
        let is_block = !node.kind().starts_with("preproc");
        self.with(
            |around| around.block = if is_block { node.byte_range() } else { around.block.clone() },
            |walker| {
                for part in parts {
                    let is_otherwise =
                        otherwise.contains(&part) || matches!(part.kind(), "else_clause" | "elseif_clause");
                    let always = Some(part) == condition
                        || (is_loop && part.end_byte() < node.end_byte() && part.kind() != "block");
                    let skipped = !always && truth == Some(is_otherwise);
                    // What the preprocessor drops defines nothing.
                    if is_block || !skipped {
                        walker.around.dead = dead || skipped;
                        walker.visit(part);
                    }
                }
            },
        );
    }

    /// Follows `a << b << c` in a loop, since a long chain nests deeply.
    fn operator(&mut self, node: Node<'a>) {
        let (mut chain, mut first) = (Vec::new(), node);
        while let Some(left) =
            field(first, "left").filter(|_| first.kind() == node.kind() && !first.has_error())
        {
            chain.push((first, left));
            first = left;
        }
        if chain.is_empty() {
            return self.visit_children(node);
        }
        self.visit(first);
        for (link, left) in chain.into_iter().rev() {
            let decided = match link.child(1).map(|operator| operator.kind()) {
                Some("&&" | "and") => Some(false),
                Some("||" | "or") => Some(true),
                _ => None,
            };
            self.scope().branches |= decided.is_some();
            let skipped = decided.is_some() && constant(self.text(left)) == decided;
            self.with(|around| around.dead |= skipped, |walker| walker.visit_field(link, "right"));
        }
    }
}

fn construct(kind: &str) -> Option<&'static str> {
    Some(match kind {
        "while_statement" | "while_expression" => "while",
        "for_statement"
        | "for_expression"
        | "for_in_statement"
        | "enhanced_for_statement"
        | "for_range_loop"
        | "for_in_clause" => "for",
        "do_statement" => "do",
        "loop_expression" => "loop",
        "goto_statement" => "goto",
        _ => return None,
    })
}

/// The truth of a condition that is written as a constant: `false`, `(0)`, `not True`, `1 == 2`, `false &&
/// x`.
fn constant(condition: &str) -> Option<bool> {
    type ComparesTo = fn(&i64, &i64) -> bool;
    if condition.len() > 200 {
        return None;
    }
    let text = condition.trim_matches(|c: char| c.is_whitespace() || matches!(c, '(' | ')' | ';'));
    let number = |text: &str| match text.trim_matches([' ', '(', ')']) {
        "false" | "False" | "None" | "null" => Some(0),
        "true" | "True" => Some(1),
        digits => digits.parse::<i64>().ok(),
    };
    if let Some(number) = number(text) {
        return Some(number != 0);
    }
    if let Some(negated) = ["!", "~", "not "].iter().find_map(|not| number(text.strip_prefix(not)?)) {
        return (negated == 0 || !text.starts_with('~') || text.ends_with("true")).then_some(negated == 0);
    }
    if !text.contains(['|', '?', '(', ',']) && !text.contains(" or ") && !text.contains(" if ") {
        let mut factors = text.split("&&").flat_map(|part| part.split(" and "));
        if factors.any(|factor| number(factor) == Some(0)) {
            return Some(false);
        }
    }
    let comparisons: [(&str, ComparesTo); 6] =
        [("===", i64::eq), ("==", i64::eq), ("!=", i64::ne), ("~=", i64::ne), ("<", i64::lt), (">", i64::gt)];
    comparisons.iter().find_map(|(sign, holds)| {
        let (left, right) = text.split_once(sign)?;
        Some(holds(&number(left)?, &number(right)?))
    })
}
