//! Cuts an expression of any grammar down to a term.
//!
//! A term keeps only what tells which function or type an expression stands for:
//! `(await self.table[i + 1]).run` becomes `Member(Element(Member(Name("self"), "table")), "run")`, and
//! `"a" + "b"` becomes `Typed("String")`.

use tree_sitter::Node;

use super::walker::Walker;
use super::{child_of_kind, children, field, one_line};
use crate::model::Language;
use crate::source::facts::Term;

const MOST_DEPTH: usize = 8;

impl<'a> Walker<'a> {
    /// A lambda in `node` is known only once it has been visited.
    pub fn term(&self, node: Node<'a>) -> Term {
        self.term_within(node, MOST_DEPTH).unwrap_or(Term::Unknown)
    }

    /// The two sides of `a.b`, `a->b` or `a::b`.
    pub fn split_member(&self, node: Node<'a>) -> Option<(Node<'a>, Node<'a>)> {
        let (receiver, name) = match (node.kind(), self.facts.language) {
            ("attribute", _) => ("object", "attribute"),
            ("member_expression", _) => ("object", "property"),
            ("field_access", _) => ("object", "field"),
            ("field_expression", Language::Rust) => ("value", "field"),
            ("field_expression", _) => ("argument", "field"),
            ("scoped_identifier" | "scoped_type_identifier", Language::Rust) => ("path", "name"),
            ("qualified_identifier", _) => ("scope", "name"),
            ("generic_function", _) => return self.split_member(field(node, "function")?),
            _ => return None,
        };
        Some((field(node, receiver)?, field(node, name)?))
    }

    fn term_within(&self, node: Node<'a>, depth: usize) -> Option<Term> {
        let inner = |node: Node<'a>| self.term_within(node, depth.checked_sub(1)?);
        let boxed = |part| Box::new(self.part_term(part, depth));
        let (text, language) = (self.text(node), self.facts.language);
        if let Some(&scope) = self.lambdas.get(&node.id()) {
            return Some(Term::Lambda(scope));
        }
        if node.kind() == "qualified_identifier" {
            return Some(path(text));
        }
        if let Some((receiver, name)) = self.split_member(node) {
            return Some(Term::Member(
                boxed(Some(receiver)),
                self.text(field(name, "name").unwrap_or(name)).to_owned(),
            ));
        }
        match node.kind() {
            "this" | "self" => Some(Term::This),
            "super" if language != Language::Rust => Some(Term::Super),
            "identifier" | "type_identifier" if text == "Self" && language == Language::Rust => {
                Some(Term::This)
            }
            "identifier"
            | "type_identifier"
            | "namespace_identifier"
            | "shorthand_property_identifier"
            | "super"
            | "crate"
            | "field_identifier" => Some(Term::name(text)),
            "template_function" | "template_type" => inner(field(node, "name")?),
            "generic_function" => inner(field(node, "function")?),
            "generic_type"
            | "parenthesized_expression"
            | "await"
            | "await_expression"
            | "try_expression"
            | "unary_expression"
            | "unary_operator"
            | "update_expression"
            | "parenthesis" => {
                if text.starts_with('!') {
                    Some(Term::Typed("boolean".to_owned()))
                } else {
                    inner(*children(node).first()?)
                }
            }
            "pointer_expression" | "reference_expression" => {
                let operand = inner(*children(node).last()?)?;
                // `*p` and `&x` change a type, so they must not decide between overloads.
                Some(if language == Language::Rust || operand == Term::This {
                    operand
                } else {
                    operand.member("*")
                })
            }
            "assignment" | "assignment_expression" | "named_expression" => inner(*children(node).last()?),
            "subscript" | "subscript_expression" | "array_access" | "index_expression" => {
                Some(Term::Element(boxed(children(node).first().copied())))
            }
            "method_invocation" => {
                let name = self.field_text(node, "name")?;
                let callee = field(node, "object")
                    .map_or(Term::name(name), |object| Term::Member(boxed(Some(object)), name.to_owned()));
                Some(Term::Result(Box::new(callee)))
            }
            "call" | "call_expression" => self.call_term(node, depth),
            "new_expression" if language == Language::JavaScript => {
                Some(Term::Result(boxed(field(node, "constructor"))))
            }
            "binary_expression" => self.operation_term(node, depth),
            _ => self.evident_type(node).map(Term::Typed),
        }
    }

    /// A part that is missing or too deep is unknown.
    fn part_term(&self, part: Option<Node<'a>>, depth: usize) -> Term {
        part.and_then(|part| self.term_within(part, depth.checked_sub(1)?)).unwrap_or(Term::Unknown)
    }

    fn call_term(&self, call: Node<'a>, depth: usize) -> Option<Term> {
        const GIVE_THEIR_RECEIVER: &[&str] = &["bind", "clone", "unwrap", "expect", "as_ref", "as_mut"];
        Some(match self.part_term(field(call, "function"), depth) {
            Term::Name(name) if name == "super" => Term::Super,
            Term::Name(name) if name == "require" && self.facts.language == Language::JavaScript => {
                Term::Module(unquoted(self.text(field(call, "arguments")?.named_child(0)?)).to_owned())
            }
            Term::Name(name) if name == "getattr" => {
                let [object, name, ..] = super::children_of(call, "arguments")[..] else { return None };
                self.part_term(Some(object), depth).member(unquoted(self.text(name)))
            }
            Term::Member(_, name) if name == "begin" => Term::Typed("iterator".to_owned()),
            Term::Member(receiver, name) if GIVE_THEIR_RECEIVER.contains(&name.as_str()) => *receiver,
            callee => Term::Result(Box::new(callee)),
        })
    }

    fn operation_term(&self, operation: Node<'a>, depth: usize) -> Option<Term> {
        let language = self.facts.language;
        let side = |name| self.part_term(field(operation, name), depth);
        let right_is =
            |kinds: &[&str]| matches!(side("right"), Term::Typed(it) if kinds.contains(&it.as_str()));
        match self.field_text(operation, "operator")? {
            "==" | "!=" | "<" | ">" | "<=" | ">=" if language != Language::JavaScript => {
                Some(Term::Typed("boolean".to_owned()))
            }
            "+" if right_is(&["String"]) => Some(Term::Typed("String".to_owned())),
            "+" | "-" | "*" | "/" | "%" if matches!(language, Language::Java | Language::Cpp) => {
                right_is(&["int", "char"]).then(|| side("left").member("+"))
            }
            _ => None,
        }
    }

    /// The type of a literal, a cast or a new object.
    fn evident_type(&self, node: Node<'a>) -> Option<String> {
        let text = self.text(node);
        Some(match node.kind() {
            "new_expression" => format!("{}*", self.field_text(node, "type")?),
            "object_creation_expression" if child_of_kind(node, "class_body").is_some() => {
                anonymous_class(node)
            }
            "object_creation_expression" | "cast_expression" | "type_cast_expression" => {
                one_line(self.field_text(node, "type")?)
            }
            "struct_expression" => self.field_text(node, "name")?.to_owned(),
            "array_creation_expression" => {
                let mut kind = self.field_text(node, "type")?.to_owned();
                for size in super::fields(node, "dimensions") {
                    let count =
                        if size.kind() == "dimensions" { self.text(size).matches('[').count() } else { 1 };
                    kind.push_str(&"[]".repeat(count));
                }
                kind
            }
            "string" | "string_literal" | "template_string" | "concatenated_string" => "String".to_owned(),
            "char_literal" | "character_literal" => "char".to_owned(),
            "true" | "false" => "boolean".to_owned(),
            "number_literal" | "decimal_integer_literal" | "decimal_floating_point_literal" => {
                number_type(text).to_owned()
            }
            "list" | "list_comprehension" | "dictionary" | "set" | "tuple" | "array" | "array_expression" => {
                "list".to_owned()
            }
            _ => return None,
        })
    }
}

fn number_type(literal: &str) -> &'static str {
    if literal.contains('.') {
        "double"
    } else if literal.ends_with(['l', 'L']) {
        "long"
    } else {
        "int"
    }
}

/// A C++ name such as `a::b<int>::c`. A leading `::` becomes the member of a name that is empty.
pub fn path(text: &str) -> Term {
    let mut depth = 0usize;
    let outside_brackets = |&c: &char| {
        depth += usize::from(c == '<');
        let keep = depth == 0 && !c.is_whitespace();
        depth = depth.saturating_sub(usize::from(c == '>'));
        keep
    };
    let plain: String = text.chars().filter(outside_brackets).collect();
    let mut parts = plain.split("::").take(MOST_DEPTH);
    let first = Term::name(parts.next().unwrap_or_default());
    parts.fold(first, Term::member)
}

/// A name that no student's class has.
pub fn anonymous_class(node: Node) -> String {
    format!("_{}_", node.start_byte())
}

pub fn unquoted(text: &str) -> &str {
    text.trim_matches(['"', '\'', '`', '<', '>'])
}
