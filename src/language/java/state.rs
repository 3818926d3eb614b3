//! Makes a student's class take its state from the case, where it would have set a demo's values.
//!
//! With `maze` as state, `static final char[][] maze = {…}; static int N = maze.length;` loses its `final`,
//! and the braces become a call that asks `Harness.java` for the case's maze. So `N` measures the case, and
//! the compiler copies no constant of the demo's into the code that uses it.

use tree_sitter::Node;

use crate::contract::{Binding, Slot, Target};
use crate::language::edits::{self, Edits, descendants};

/// The harness, by way of the JDK's own classes alone.
const HARNESS: &str =
    r#"((java.util.function.Function) java.lang.System.getProperties().get("gradewright.state"))"#;

/// `None` if the source declares none of the state.
pub fn rewrite(text: &str, binding: &Binding) -> Option<String> {
    let is_state = |(_, slot): &(usize, &Slot)| matches!(slot.target, Target::Global | Target::Field);
    let state: Vec<(usize, &Slot)> = binding.slots.iter().enumerate().filter(is_state).collect();
    if !state.iter().any(|(_, slot)| text.contains(&slot.name)) {
        return None;
    }
    let tree = edits::parse(&tree_sitter_java::LANGUAGE.into(), text);
    let mut rewriter = Rewriter { text, state: Vec::new(), edits: Edits::default() };
    let mut is_changed = false;
    for class in descendants(tree.root_node(), |_| true) {
        let Some(body) = class.child_by_field_name("body") else { continue };
        let name = class.child_by_field_name("name").map(|name| rewriter.of(name));
        let is_its_own = |(_, slot): &(usize, &Slot)| {
            name.is_some() && slot.owner.as_deref().and_then(|owner| owner.rsplit(['.', '$']).next()) == name
        };
        rewriter.state = state.iter().copied().filter(is_its_own).collect();
        if !rewriter.state.is_empty() && body.kind() != "constructor_body" {
            body.named_children(&mut body.walk()).for_each(|member| rewriter.member(member));
            is_changed = true;
        }
    }
    is_changed.then(|| rewriter.edits.apply_to_all(text))
}

struct Rewriter<'a> {
    text: &'a str,
    /// The state of the class in hand, each with its place among the slots.
    state: Vec<(usize, &'a Slot)>,
    edits: Edits,
}

impl<'a> Rewriter<'a> {
    fn member(&mut self, member: Node) {
        match member.kind() {
            "field_declaration" | "constant_declaration" => self.declaration(member),
            "static_initializer" | "block" | "constructor_declaration" => {
                let statements = descendants(member, |node| node.kind() != "class_body");
                for statement in statements.into_iter().filter(|node| node.kind() == "expression_statement") {
                    self.assignment(statement, member);
                }
            }
            _ => {}
        }
    }

    fn declaration(&mut self, declaration: Node) {
        let mut declares_state = false;
        for declarator in declaration.children_by_field_name("declarator", &mut declaration.walk()) {
            let name = declarator.child_by_field_name("name").map(|name| self.of(name));
            let Some(from_case) = name.and_then(|name| self.value_from_case(name)) else { continue };
            declares_state = true;
            match declarator.child_by_field_name("value") {
                Some(value) => self.edits.replace_node(self.text, value, &from_case),
                None => self.edits.insert(declarator.end_byte(), format!(" = {from_case}")),
            }
        }
        let Some(modifiers) = declaration.child(0).filter(|_| declares_state) else { return };
        for word in modifiers.children(&mut modifiers.walk()).filter(|word| word.kind() == "final") {
            self.edits.replace(word.byte_range(), "");
        }
    }

    /// Leaves out `maze = …;` and `maze[4][4] = 'F';`, which may not even fit in the case's maze.
    fn assignment(&mut self, statement: Node, member: Node) -> Option<()> {
        let assignment = statement.named_child(0).filter(|node| node.kind() == "assignment_expression")?;
        let mut target = assignment.child_by_field_name("left")?;
        while let Some(array) = target.child_by_field_name("array") {
            target = array;
        }
        let written = self.of(target);
        let declares_it =
            |node: &Node| node.child_by_field_name("name").is_some_and(|it| self.of(it) == written);
        let is_local = descendants(member, |_| true).iter().any(declares_it);
        self.value_from_case(written.trim_start_matches("this.")).filter(|_| !is_local)?;
        self.edits.replace_node(self.text, statement, ";");
        Some(())
    }

    /// The code that gives the case's value, if this is the name of some state.
    fn value_from_case(&self, name: &str) -> Option<String> {
        let (index, slot) = self.state.iter().find(|(_, slot)| slot.name == name)?;
        Some(format!("({}) {HARNESS}.apply({index})", slot.written))
    }

    fn of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }
}
