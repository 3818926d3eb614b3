//! Which of a submission's files make the crate, and the items in them.

use tree_sitter::{Node, Tree};

use crate::language::Program;
use crate::language::edits::{descendants, parse};
use crate::source::Root;

/// What a student's `main` is called while their function is being called.
pub const RENAMED_MAIN: &str = "gradewright_other_main";

/// The file to give to rustc: the function's own, unless that leans on the crate around it.
pub fn crate_root(program: &Program) -> usize {
    let own = program.outline.files_needed(program.root)[0];
    let text = &program.sources[own].text;
    let code = text.split("#[cfg(test)]").next().unwrap_or(text);
    let leans = code.contains("crate::") || code.contains("super::") || has_modules(program, own);
    if !leans || matches!(program.root, Root::Entry(_)) {
        return own;
    }
    let parent = |child: &usize| {
        (0..program.sources.len()).find(|&file| program.outline.imported_by(file).contains(child))
    };
    std::iter::successors(Some(own), parent).take(program.sources.len()).last().unwrap_or(own)
}

/// The files of `mod` items are looked for in another folder once their parent is the root.
fn has_modules(program: &Program, file: usize) -> bool {
    !program.outline.imported_by(file).is_empty()
}

/// Files from `runtime/` as the body of one module, with the code that mutes a function.
pub fn runtime(files: &[&str], edition: &str) -> String {
    let code = files.concat() + include_str!("runtime/mute.rs");
    // Older compilers do not know the word there, and only the newest edition needs it.
    if edition == "2024" { code } else { code.replace("unsafe extern", "extern") }
}

/// A parsed file of the crate.
pub struct CrateFile<'a> {
    /// Its place among the program's sources.
    pub index: usize,
    pub text: &'a str,
    tree: Tree,
}

/// A function, a type, a `static` or an `impl`, directly in some module.
#[derive(Clone, Copy)]
pub struct CrateItem<'a> {
    pub file: &'a CrateFile<'a>,
    pub node: Node<'a>,
}

/// The root, and the modules under it.
pub fn crate_files(program: &Program, root: usize) -> Vec<CrateFile<'_>> {
    let mut indices = vec![root];
    let mut next = 0;
    while let Some(&file) = indices.get(next) {
        let mut modules = program.outline.imported_by(file);
        modules.retain(|module| !indices.contains(module));
        indices.extend(modules);
        next += 1;
    }
    let file = |index: usize| {
        let text = &program.sources[index].text;
        CrateFile { index, text, tree: parse(&tree_sitter_rust::LANGUAGE.into(), text) }
    };
    indices.into_iter().map(file).collect()
}

pub fn items<'a>(files: &'a [CrateFile<'a>]) -> Vec<CrateItem<'a>> {
    let holds_items = |node: &Node| matches!(node.kind(), "source_file" | "mod_item" | "declaration_list");
    let mut items = Vec::new();
    for file in files {
        let nodes = descendants(file.tree.root_node(), holds_items);
        let nodes = nodes.into_iter().filter(|node| node.kind().ends_with("_item") && !holds_items(node));
        items.extend(nodes.map(|node| CrateItem { file, node }));
    }
    items
}

impl<'a> CrateItem<'a> {
    pub fn text_of(&self, node: Node) -> &'a str {
        &self.file.text[node.byte_range()]
    }

    /// The text of one of a node's fields, or nothing.
    pub fn field(&self, node: Node, field: &str) -> &'a str {
        node.child_by_field_name(field).map_or("", |child| self.text_of(child))
    }

    pub fn name(&self) -> &'a str {
        self.field(self.node, "name")
    }
}

/// The named children of one of a node's fields.
pub fn parts<'a>(node: Node<'a>, field: &str) -> Vec<Node<'a>> {
    let Some(parent) = node.child_by_field_name(field) else { return Vec::new() };
    parent.named_children(&mut parent.walk()).collect()
}
