//! One operator for another: a comparison, a sign, `and` for `or`.
//!
//! `if row > rows or col < 0` is offered with `>=` for `>`, with `and` for `or`, and so on, one change at a
//! time. An operator in a line that was copied and not quite changed weighs four times as much.

use tree_sitter::Node;

use super::edit::{Edit, EditKind};
use super::syntax::{SyntaxTree, ancestors, operation, parts};
use crate::model::Language;

const COMPARISONS: [&str; 9] = ["<", "<=", ">", ">=", "==", "!=", "===", "!==", "~="];

pub fn edits(syntax: &SyntaxTree) -> Vec<Edit> {
    let mut edits = Vec::new();
    for &node in &syntax.nodes {
        let mut own = Vec::new();
        if node.kind() == "comparison_operator" && operation(node).is_none() {
            // Python's `0 <= row < rows`.
            for operator in node.children(&mut node.walk()).filter(|child| !child.is_named()) {
                own.extend(comparisons(syntax, operator));
            }
        } else if let Some((left, operator, right)) = operation(node) {
            own.extend(comparisons(syntax, operator));
            own.extend(sums(syntax, operator, right));
            own.extend(connectives(syntax, node, operator));
            if ["-", "/", "//", "%"].contains(&operator.kind()) && left.kind() == right.kind() {
                own.push(Edit::swap(syntax.source, left.byte_range(), right.byte_range(), 0.1));
            }
        } else if node.kind() == "update_expression" {
            let text = syntax.text(node);
            let other = if text.contains("++") { text.replace("++", "--") } else { text.replace("--", "++") };
            let weight = if text.contains("--") { 0.6 } else { 0.05 };
            own.push(Edit::new(node.byte_range(), other, EditKind::Step, weight));
            edits.extend(step_of_an_argument(syntax, node));
        }
        if !own.is_empty() && syntax.is_repeated(node) {
            for edit in &mut own {
                edit.weight *= 4.0;
            }
        }
        edits.extend(own);
    }
    edits
}

fn comparisons(syntax: &SyntaxTree, operator: Node) -> Vec<Edit> {
    let (Some(left), Some(right)) = (operator.prev_named_sibling(), operator.next_named_sibling()) else {
        return Vec::new();
    };
    let text = operator.kind();
    if !COMPARISONS.contains(&text) {
        return Vec::new();
    }
    let unequal = if syntax.language == Language::Matlab { "~=" } else { "!=" };
    let off_by_one = if is_usual(syntax, syntax.text(left), text, syntax.text(right)) { 0.35 } else { 2.5 };
    let is_base_case = ["0", "1"].contains(&syntax.text(right)) && left.kind() == "identifier";
    let loosened = if is_base_case { 0.3 } else { 0.08 };
    let others: &[(&str, f32)] = match text {
        "<" => &[("<=", off_by_one), (">", 0.25), (">=", 0.15), ("==", 0.05)],
        "<=" => &[("<", off_by_one), (">=", 0.3), (">", 0.15), ("==", 0.1)],
        ">" => &[(">=", off_by_one), ("<", 0.5), ("<=", 0.15), ("==", 0.15)],
        ">=" => &[(">", off_by_one), ("<=", 0.25), ("<", 0.15), ("==", 0.08)],
        "==" => &[(unequal, 0.5), ("<=", loosened), (">=", 0.08), ("<", 0.04), (">", 0.04)],
        "===" => &[("!==", 0.5), ("==", 0.25), ("<=", loosened), (">=", 0.08)],
        "!==" => &[("===", 0.7), ("!=", 0.25)],
        _ => &[("==", 0.7), ("<", 0.05), (">", 0.05)],
    };
    let edit = |&(other, weight): &(&str, f32)| {
        let is_equality = !other.contains(['<', '>']);
        Edit::new(
            operator.byte_range(),
            other,
            if is_equality { EditKind::Logic } else { EditKind::Bound },
            weight,
        )
    };
    others.iter().map(edit).collect()
}

/// Whether a comparison cuts where indices start or end: `i < n` and `i >= 0`, or in MATLAB `i <= n`.
fn is_usual(syntax: &SyntaxTree, left: &str, operator: &str, right: &str) -> bool {
    let includes_limit = ["<=", ">"].contains(&operator);
    match (syntax.language, right) {
        _ if left == "0" || left == "1" => operator == "<=",
        (Language::Matlab, "1") => !includes_limit,
        (Language::Matlab, _) => includes_limit,
        _ if right.replace(' ', "").ends_with("-1") || right == "8" => includes_limit,
        // 9 is the last digit of a Sudoku, but one past its last index.
        (_, "9") => false,
        _ => !includes_limit,
    }
}

fn sums(syntax: &SyntaxTree, operator: Node, right: Node) -> Vec<Edit> {
    let is_text = |node: Node| syntax.text(node).contains(['"', '\'']);
    let others: &[(&str, f32)] = match operator.kind() {
        "+" if operator.parent().is_some_and(is_text) => &[],
        "+" if syntax.text(right) == "1" => &[("-", 0.5)],
        "+" => &[("-", 0.35), ("*", 0.1)],
        "-" => &[("+", 0.45), ("*", 0.03)],
        "*" => &[("+", 0.25), ("/", 0.1)],
        "/" | "//" => &[("%", 0.4), ("*", 0.15)],
        "%" if syntax.language == Language::Python => &[("//", 0.5)],
        "%" => &[("/", 0.5)],
        "+=" => &[("-=", 0.1), ("=", 0.1)],
        "-=" => &[("+=", 0.6)],
        "&" => &[("&&", 0.5)],
        "|" => &[("||", 0.5)],
        "^" if syntax.language == Language::Python => &[("**", 3.0)],
        _ => &[],
    };
    others
        .iter()
        .map(|&(other, weight)| Edit::new(operator.byte_range(), other, EditKind::Step, weight))
        .collect()
}

fn opposite(connective: &str) -> Option<&'static str> {
    let pairs = [("&&", "||"), ("||", "&&"), ("and", "or"), ("or", "and")];
    pairs.into_iter().find(|(one, _)| *one == connective).map(|(_, other)| other)
}

/// Flips one connective, or from the top of a chain all of them. The odd one out in a chain is suspect.
fn connectives(syntax: &SyntaxTree, node: Node, operator: Node) -> Vec<Edit> {
    let Some(other) = opposite(operator.kind()) else { return Vec::new() };
    let joins = |node: &Node| operation(*node).is_some_and(|(_, it, _)| opposite(it.kind()).is_some());
    let top = ancestors(node).take_while(joins).last().unwrap_or(node);
    let (mut chain, mut waiting) = (Vec::new(), vec![top]);
    while let Some(link) = waiting.pop() {
        if let Some((_, operator, _)) = operation(link).filter(|_| joins(&link)) {
            chain.push(operator);
            waiting.extend(parts(link));
        }
    }
    let alike = chain.iter().filter(|it| it.kind() == operator.kind()).count();
    let weight = match (alike, chain.len()) {
        (1, 1) => 0.8,
        (1, _) => 3.0,
        _ => 0.15,
    };
    let mut edits = vec![Edit::new(operator.byte_range(), other, EditKind::Logic, weight)];
    if node == top && alike == chain.len() && alike > 1 {
        chain.sort_by_key(|operator| std::cmp::Reverse(operator.start_byte()));
        let mut text = syntax.text(top).to_owned();
        for operator in chain {
            let bytes = operator.start_byte() - top.start_byte()..operator.end_byte() - top.start_byte();
            if text.get(bytes.clone()).is_some() {
                text.replace_range(bytes, other);
            }
        }
        edits.push(Edit::new(top.byte_range(), text, EditKind::Logic, 0.7));
    }
    edits
}

/// `solve(n--)` passes `n` itself.
fn step_of_an_argument(syntax: &SyntaxTree, update: Node) -> Option<Edit> {
    syntax.own_callee(update.parent()?.parent()?)?;
    let text = syntax.text(update);
    let sign = if text.contains("++") { '+' } else { '-' };
    Some(Edit::new(update.byte_range(), format!("{} {sign} 1", text.trim_matches(sign)), EditKind::Step, 5.0))
}
