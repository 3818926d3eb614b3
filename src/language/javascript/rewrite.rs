//! A student's module as our own loader needs it: CommonJS, with every line where it was, and for a function
//! submission without the demo around the function.

use std::collections::HashSet;

use tree_sitter::{Node, Tree};

use crate::language::edits::{self, descendants};
use crate::language::probes::javascript::FUNCTION_KINDS;

/// Top-level code that reaches one of these is a demo or a main program.
const OUTSIDE_WORLD: &[&str] = &[
    "stdin",
    "openStdin",
    "questionInt",
    "readFileSync",
    "readFile",
    "argv",
    "exit",
    "prompt",
    "question",
    "document",
    "window",
    "await",
];

fn is_function_or_class(kind: &str) -> bool {
    FUNCTION_KINDS.contains(&kind) || ["class_declaration", "class"].contains(&kind)
}

pub(super) struct Module<'a> {
    text: &'a str,
    tree: Tree,
}

impl<'a> Module<'a> {
    pub fn parse(text: &'a str) -> Self {
        Self { text, tree: edits::parse(&tree_sitter_javascript::LANGUAGE.into(), text) }
    }

    /// Whether it has syntax that only an ES module may have.
    pub fn is_es(&self) -> bool {
        let root = self.tree.root_node();
        let is_es = |node: &Node| matches!(node.kind(), "import_statement" | "export_statement" | "await");
        ["import", "export ", "await"].iter().any(|word| self.text.contains(word))
            && outside_functions(root).iter().any(is_es)
    }

    /// With `function`, only what sets that function up is kept, and `module.lookUp(name)` finds it.
    /// The variables named in `state` have values even if the demo that set them is left out.
    pub fn as_common_js(&self, is_es: bool, function: Option<&str>, state: &[&str]) -> String {
        let root = self.tree.root_node();
        let statements: Vec<Node> = root.named_children(&mut root.walk()).collect();
        let mut demo = function.map(|function| self.demo(&statements, function, state));
        let (mut imports, mut code, mut done) = (String::new(), String::new(), 0);
        for statement in statements {
            let written = self.of(statement);
            let lines = "\n".repeat(written.matches('\n').count());
            code += &self.text[done..statement.start_byte()];
            done = statement.end_byte();
            code += &match statement.kind() {
                "hash_bang_line" => String::new(),
                "import_statement" => {
                    imports += &self.import(statement);
                    lines
                }
                _ if demo.as_mut().is_some_and(|demo| demo.takes(self, statement)) => format!(";{lines}"),
                "export_statement" => self.export(statement, &mut imports, &lines),
                // What is left of a demo may fail without the part that was taken out.
                "expression_statement" | "if_statement" | "for_statement" | "for_in_statement"
                    if function.is_some() && !written.starts_with(['"', '\'']) =>
                {
                    // A statement with no semicolon takes in the comment after it.
                    let (statement, comments) =
                        written.split_at(end_of_code(statement) - statement.start_byte());
                    format!(";try {{ {statement} }} catch {{}}{comments}")
                }
                _ => written.to_owned(),
            };
        }
        code += &self.text[done..];
        if function.is_some() {
            code += "\n;module.lookUp = (__name) => eval(__name);";
        }
        if !is_es {
            return code;
        }
        // Its own scope, since an ES module may declare `require` or `__dirname`.
        let code = code.replace("import.meta.url", "__filename").replace("import.meta", "({})");
        let kind = if function.is_some() { "" } else { "async " };
        format!(
            "const __require = require, __exports = exports; ({kind}function () {{ 'use strict'; \
             {imports}{code}\n}})();"
        )
    }

    fn import(&self, statement: Node) -> String {
        let module = format!("__require({})", self.field(statement, "source").unwrap_or_default());
        let bindings = descendants(statement, |_| true).into_iter().filter_map(|node| {
            let first =
                || node.named_child(0).filter(|name| name.kind() == "identifier").map(|name| self.of(name));
            Some(match node.kind() {
                "import_clause" => format!("const {} = {module}.default || {module};", first()?),
                "namespace_import" => format!("const {} = {module};", first()?),
                "import_specifier" => {
                    let name = self.field(node, "name")?;
                    format!("const {} = {module}.{name};", self.field(node, "alias").unwrap_or(name))
                }
                _ => return None,
            })
        });
        bindings.chain([format!("{module};")]).collect()
    }

    /// The statement without `export`. What it exports is added to `top`, so that a cycle of imports sees it.
    fn export(&self, statement: Node, top: &mut String, lines: &str) -> String {
        let mut export = |name: &str, value: &str| {
            top.insert_str(
                0,
                &format!("Object.defineProperty(__exports, '{name}', {{ get: () => {value} }});"),
            );
        };
        let is_default = statement.children(&mut statement.walk()).any(|word| word.kind() == "default");
        if let Some(declaration) = statement.child_by_field_name("declaration") {
            for name in self.declared(declaration) {
                export(if is_default { "default" } else { name }, name);
            }
            return self.of(declaration).to_owned();
        }
        if let Some(value) = self.field(statement, "value") {
            return format!("__exports.default = {value};");
        }
        let from =
            self.field(statement, "source").map(|source| format!("__require({source}).")).unwrap_or_default();
        for specifier in
            descendants(statement, |_| true).into_iter().filter(|node| node.kind() == "export_specifier")
        {
            let name = self.field(specifier, "name").unwrap_or_default();
            export(self.field(specifier, "alias").unwrap_or(name), &format!("{from}{name}"));
        }
        lines.to_owned()
    }

    fn demo(&self, statements: &[Node], function: &'a str, state: &'a [&'a str]) -> Demo<'a> {
        let mut reached: HashSet<&str> = OUTSIDE_WORLD.iter().copied().chain([function]).collect();
        let definitions = statements.iter().filter(|&&statement| !runs_code(statement));
        let uses: Vec<_> =
            definitions.map(|&statement| (self.declared(statement), self.names(statement, true))).collect();
        loop {
            let known = reached.len();
            for (declared, used) in &uses {
                if !used.is_disjoint(&reached) {
                    reached.extend(declared);
                }
            }
            if reached.len() == known {
                return Demo { function, state, reached, dropped: HashSet::new() };
            }
        }
    }

    /// The names that a top-level statement declares.
    fn declared(&self, statement: Node) -> Vec<&'a str> {
        let statement = statement.child_by_field_name("declaration").unwrap_or(statement);
        let declarations = match statement.kind() {
            "lexical_declaration" | "variable_declaration" => {
                statement.named_children(&mut statement.walk()).collect()
            }
            _ => vec![statement],
        };
        let patterns =
            declarations.into_iter().filter_map(|declaration| declaration.child_by_field_name("name"));
        let names = patterns.flat_map(|pattern| descendants(pattern, |_| true));
        let names = names
            .filter(|name| matches!(name.kind(), "identifier" | "shorthand_property_identifier_pattern"));
        names.map(|name| self.of(name)).collect()
    }

    fn names(&self, top: Node, within_functions: bool) -> HashSet<&'a str> {
        let nodes = if within_functions { descendants(top, |_| true) } else { outside_functions(top) };
        let names =
            nodes.into_iter().filter(|node| node.kind().contains("identifier") || node.kind() == "await");
        names.map(|name| self.of(name)).collect()
    }

    fn of(&self, node: Node) -> &'a str {
        &self.text[node.byte_range()]
    }

    fn field(&self, node: Node, name: &str) -> Option<&'a str> {
        node.child_by_field_name(name).map(|field| self.of(field))
    }
}

struct Demo<'a> {
    function: &'a str,
    state: &'a [&'a str],
    /// The function, the outside world, and every function that reaches either.
    reached: HashSet<&'a str>,
    /// What the demo's statements declared.
    dropped: HashSet<&'a str>,
}

impl<'a> Demo<'a> {
    /// Whether the statement is part of the demo. Statements must come in their order.
    fn takes(&mut self, module: &Module<'a>, statement: Node) -> bool {
        let declared = module.declared(statement);
        let used = module.names(statement, false);
        let is_import = used.contains("require")
            && !used.contains("main")
            && !declared.is_empty()
            && used.iter().all(|name| !OUTSIDE_WORLD.contains(name) || declared.contains(name));
        // A helper that is tried out here would leave its marks on the case.
        let only_prints = module.of(statement).starts_with("console.");
        let is_demo = !declared.contains(&self.function)
            && !is_import
            && (!used.is_disjoint(&self.dropped)
                || only_prints
                || used.contains("argv")
                || runs_code(statement) && !module.names(statement, true).is_disjoint(&self.reached));
        if is_demo {
            self.dropped.extend(declared.into_iter().filter(|name| !self.state.contains(name)));
        }
        is_demo
    }
}

/// Where a statement ends, less any comments at its end.
fn end_of_code(statement: Node) -> usize {
    let nodes = descendants(statement, |node| node.kind() != "comment");
    let tokens = nodes.iter().filter(|node| node.child_count() == 0 && node.kind() != "comment");
    let ends = tokens.filter(|token| !token.byte_range().is_empty()).map(Node::end_byte);
    ends.max().unwrap_or(statement.end_byte())
}

fn runs_code(statement: Node) -> bool {
    outside_functions(statement)
        .iter()
        .any(|node| matches!(node.kind(), "call_expression" | "new_expression"))
}

fn outside_functions(top: Node) -> Vec<Node> {
    descendants(top, |node| !is_function_or_class(node.kind()))
}
