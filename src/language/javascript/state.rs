//! Makes a student's module take its state from the case, where it would have set a demo's values.
//!
//! With `maze` as state, `const maze = ['S.F'], N = maze.length;` becomes
//! `var maze = module.state('maze'), N = maze.length;`, so that `N` measures the case. Before each top-level
//! statement the case's values are put back, since the one before may have changed them.

use tree_sitter::Node;

use crate::contract::{Binding, Slot, Target};
use crate::language::edits::{self, Edits, descendants};

/// The names of the state that is no class's.
pub fn globals(binding: &Binding) -> Vec<&str> {
    let slots = binding.slots_of(Target::Global).map(|(_, slot)| slot);
    slots.filter(|slot| slot.owner.is_none()).map(|slot| slot.name.as_str()).collect()
}

pub fn rewrite(text: &str, binding: &Binding) -> String {
    if binding.slots.iter().all(|slot| slot.target == Target::Parameter) {
        return text.to_owned();
    }
    let tree = edits::parse(&tree_sitter_javascript::LANGUAGE.into(), text);
    let mut rewriter = Rewriter { text, binding, edits: Edits::default() };
    let restore = rewriter.top_level(tree.root_node());
    let nodes = descendants(tree.root_node(), |_| true);
    nodes.into_iter().filter(|node| node.kind() == "class_body").for_each(|body| rewriter.class(body));
    rewriter.edits.apply_to_all(text) + &restore
}

struct Rewriter<'a> {
    text: &'a str,
    binding: &'a Binding,
    edits: Edits,
}

impl<'a> Rewriter<'a> {
    /// Returns the code that must follow the module's own.
    fn top_level(&mut self, root: Node) -> String {
        let globals = globals(self.binding);
        if globals.is_empty() {
            return String::new();
        }
        let mut declared = Vec::new();
        for statement in root.named_children(&mut root.walk()) {
            let is_directive = self.of(statement).starts_with(['"', '\'']);
            if !is_directive && !matches!(statement.kind(), "comment" | "hash_bang_line") {
                self.edits.insert(statement.start_byte(), ";__restore();");
            }
            let declaration = statement.child_by_field_name("declaration").unwrap_or(statement);
            if matches!(declaration.kind(), "lexical_declaration" | "variable_declaration") {
                declared.extend(self.declaration(declaration, &globals));
            }
        }
        // Both are hoisted, so they can come last and move no line.
        let variables: String = declared.iter().map(|name| format!("var {name};")).collect();
        let assign = |name: &&str| {
            let place = if declared.contains(name) { "" } else { "globalThis." };
            format!("{place}{name} = module.state('{name}');")
        };
        let assignments: String = globals.iter().map(assign).collect();
        format!(";__restore(); {variables} function __restore() {{ {assignments} }}")
    }

    /// Returns the state that it declares.
    fn declaration(&mut self, declaration: Node, globals: &[&str]) -> Vec<&'a str> {
        let mut declared = Vec::new();
        for declarator in declaration.named_children(&mut declaration.walk()) {
            let Some(pattern) = declarator.child_by_field_name("name") else { continue };
            let names = descendants(pattern, |_| true).into_iter().filter(|node| node.child_count() == 0);
            declared.extend(names.map(|name| self.of(name)).filter(|name| globals.contains(name)));
            if globals.contains(&self.of(pattern)) {
                self.take_from_case(declarator.child_by_field_name("value"), self.of(pattern));
            }
        }
        if let Some(keyword) = declaration.child(0).filter(|_| !declared.is_empty()) {
            self.edits.replace(keyword.byte_range(), "var");
        }
        declared
    }

    /// Replaces the values of a class's fields, and lets the harness reach the `#private` ones.
    fn class(&mut self, body: Node) {
        let class = body.parent().and_then(|class| self.field(class, "name"));
        let binding = self.binding;
        let state = |name: &str| {
            let is_state = |slot: &&Slot| matches!(slot.target, Target::Global | Target::Field);
            let mut slots = binding.slots.iter().filter(is_state);
            slots.find(|slot| {
                slot.owner.is_some()
                    && slot.owner.as_deref() == class
                    && slot.name.trim_start_matches('#') == name.trim_start_matches('#')
            })
        };
        let (mut of_class, mut of_object) = (String::new(), String::new());
        for member in body.named_children(&mut body.walk()) {
            if let Some(name) = self.field(member, "property") {
                if let Some(slot) = state(name) {
                    self.take_from_case(member.child_by_field_name("value"), &slot.name);
                }
                if let Some(bare) = name.strip_prefix('#') {
                    let is_static = member.child(0).is_some_and(|word| word.kind() == "static");
                    let private = if is_static { &mut of_class } else { &mut of_object };
                    *private += &format!("{bare}: {{ get: () => it.{name}, set: (to) => it.{name} = to }},");
                }
            } else if self.field(member, "name") == Some("constructor") {
                for node in descendants(member, |_| true) {
                    let left = self.field(node, "left").filter(|_| node.kind() == "assignment_expression");
                    if let Some(slot) = left.and_then(|left| state(left.strip_prefix("this.")?)) {
                        self.take_from_case(node.child_by_field_name("right"), &slot.name);
                    }
                }
            }
        }
        if !(of_class.is_empty() && of_object.is_empty()) {
            let fields = format!("typeof it === 'function' ? {{ {of_class} }} : {{ {of_object} }}");
            let method = format!("static __privateFields(it) {{ return {fields}; }}");
            self.edits.insert(body.start_byte() + 1, method);
        }
    }

    fn take_from_case(&mut self, value: Option<Node>, name: &str) {
        if let Some(value) = value {
            self.edits.replace_node(self.text, value, &format!("module.state('{name}')"));
        }
    }

    fn of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    fn field(&self, node: Node, name: &str) -> Option<&'a str> {
        node.child_by_field_name(name).map(|field| self.of(field))
    }
}
