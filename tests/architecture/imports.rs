//! Which module uses which, read from the source. Test code and the guests' `runtime/` are left out.
//!
//! In `language/java/build.rs`, `use crate::sandbox::{Area, Proof}` gives two imports: one of `sandbox`,
//! which defines `Area`, and one of `sandbox::proof`, from which `sandbox` re-exports `Proof`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::{Node, Parser};

static TEST_MODULE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"#\[cfg\(test\)\]\s*(?:pub\S* )?mod (\w+);").unwrap());

/// Names from the crate's root down, such as `["sandbox", "proof"]`.
type ItemPath = Vec<String>;

pub struct Import {
    pub from: ItemPath,
    pub to: ItemPath,
}

#[derive(Default)]
struct Module {
    /// Every path that it writes, made absolute.
    mentions: Vec<ItemPath>,
    /// The names that its `use` declarations bring in, and what each stands for.
    aliases: BTreeMap<String, ItemPath>,
    /// The modules that it declares under `#[cfg(test)]`.
    test_modules: Vec<ItemPath>,
}

pub fn read_imports(source_folder: &Path) -> Vec<Import> {
    let mut modules = BTreeMap::new();
    for entry in walkdir::WalkDir::new(source_folder) {
        let file = entry.unwrap().into_path();
        if let Some(path) = module_path(file.strip_prefix(source_folder).unwrap()) {
            let module = read_module(&path, &std::fs::read_to_string(&file).unwrap());
            modules.insert(path, module);
        }
    }
    let test_modules: Vec<ItemPath> =
        modules.values().flat_map(|module| module.test_modules.clone()).collect();
    modules.retain(|path, _| !test_modules.iter().any(|test_module| path.starts_with(test_module)));
    let mut imports = Vec::new();
    for (path, module) in &modules {
        for mention in &module.mentions {
            imports.push(Import { from: path.clone(), to: defining_module(&modules, mention) });
        }
    }
    imports
}

fn module_path(file: &Path) -> Option<ItemPath> {
    let names = file.to_str()?.strip_suffix(".rs")?.split(['/', '\\']);
    let path: ItemPath = names.filter(|name| *name != "mod").map(String::from).collect();
    let is_left_out = path.iter().any(|name| name == "tests") || file.iter().any(|name| name == "runtime");
    (!is_left_out).then_some(path)
}

/// Goes down `path` for as long as it names modules, and then follows a re-export if there is one.
fn defining_module(modules: &BTreeMap<ItemPath, Module>, path: &[String]) -> ItemPath {
    let depth = (1..=path.len()).take_while(|&depth| modules.contains_key(&path[..depth])).count();
    let alias = path.get(depth).and_then(|name| modules.get(&path[..depth])?.aliases.get(name));
    match alias {
        // `use anyhow::anyhow` would lead back to itself.
        Some(target) if !target.starts_with(&path[..=depth]) => defining_module(modules, target),
        _ => path[..depth].to_vec(),
    }
}

fn read_module(module_path: &[String], text: &str) -> Module {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_rust::LANGUAGE.into()).unwrap();
    let mut tokens = Vec::new();
    collect_tokens(parser.parse(text, None).unwrap().root_node(), text, &mut tokens);

    let mut module = Module::default();
    for declaration in TEST_MODULE.captures_iter(text) {
        module.test_modules.push([module_path, &[declaration[1].to_owned()]].concat());
    }
    let mut rest = &tokens[..];
    while let [first, second, ..] = *rest {
        let is_use = first == "use";
        let is_path = ["crate", "super"].contains(&first) && second == "::";
        if !is_use && !is_path {
            rest = &rest[1..];
            continue;
        }
        rest = &rest[usize::from(is_use)..];
        for (path, name) in read_paths(&mut rest, module_path.to_vec()) {
            if is_use {
                module.aliases.insert(name, path.clone());
            }
            module.mentions.push(path);
        }
    }
    module
}

/// Works on tokens, not on the tree, since the arguments of a macro are not parsed.
fn collect_tokens<'a>(node: Node, text: &'a str, tokens: &mut Vec<&'a str>) {
    if node.child_count() == 0 {
        return tokens.push(&text[node.byte_range()]);
    }
    let mut is_test_code = false;
    for child in node.children(&mut node.walk()) {
        if child.kind() == "attribute_item" {
            is_test_code |= &text[child.byte_range()] == "#[cfg(test)]";
        } else if !child.kind().ends_with("comment") && !std::mem::take(&mut is_test_code) {
            collect_tokens(child, text, tokens);
        }
    }
}

/// Consumes a path such as `super::a::{b, c as d}`, which starts from `path`. Returns each item that it
/// names, with the name that the item gets.
fn read_paths(tokens: &mut &[&str], mut path: ItemPath) -> Vec<(ItemPath, String)> {
    loop {
        match *tokens.split_off_first().unwrap() {
            "crate" => path.clear(),
            "super" => drop(path.pop()),
            "self" => {}
            "{" => return read_group(tokens, &path),
            name => path.push(name.to_owned()),
        }
        if !consume(tokens, "::") {
            break;
        }
    }
    let mut name = path.last().cloned().unwrap_or_default();
    if consume(tokens, "as") {
        name = tokens.split_off_first().unwrap().to_string();
    }
    vec![(path, name)]
}

fn read_group(tokens: &mut &[&str], prefix: &[String]) -> Vec<(ItemPath, String)> {
    let mut items = Vec::new();
    while !consume(tokens, "}") {
        items.extend(read_paths(tokens, prefix.to_vec()));
        consume(tokens, ",");
    }
    items
}

fn consume(tokens: &mut &[&str], wanted: &str) -> bool {
    tokens.first() == Some(&wanted) && tokens.split_off_first().is_some()
}
