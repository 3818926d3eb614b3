//! Lets generated C++ name types just as the student's function does.
//!
//! `Grid` in `namespace lab { class Solver { using Grid = …; bool solve(Grid&); }; }` means something only in
//! that class. So generated code goes into
//! `namespace lab { struct gradewright_scope : ::lab::Solver { … }; }`.

use std::sync::LazyLock;

use regex::Regex;

use crate::language::Program;
use crate::language::types::bracketed;
use crate::source::{Definition, Function};

static TEMPLATE_HEAD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\btemplate\s*(<[^;{}#]*>)(?:\s|//.*\n)*$").expect("a valid pattern"));

/// Gives `members` inside the function's scope, and the name of the struct that has them.
pub fn enclose(program: &Program, function: &Function, members: &str) -> (String, String) {
    let owner = function.owner.as_deref().unwrap_or_default();
    let is_namespace = |path: &str| {
        let namespaces = program.outline.types.iter().filter(|it| it.definition == Definition::Namespace);
        namespaces.map(|it| format!("{}::", it.path)).any(|it| it.starts_with(&format!("{path}::")))
    };
    let parts: Vec<&str> = owner.split("::").filter(|part| !part.is_empty()).collect();
    let depth = (1..=parts.len()).take_while(|&depth| is_namespace(&parts[..depth].join("::"))).count();
    let base = if depth < parts.len() { format!(": ::{owner} ") } else { String::new() };

    let mut code = format!("struct gradewright_scope {base}{{\n{members}}};\n");
    let mut name = "::gradewright_scope".to_owned();
    for namespace in parts[..depth].iter().rev() {
        code = format!("namespace {namespace} {{ {code}}}\n");
        name = format!("::{namespace}{name}");
    }
    (code, name)
}

/// A parameter of a function template.
pub struct TemplateParameter {
    pub name: String,
    /// Otherwise it is a number, such as an array's size.
    pub is_type: bool,
}

pub fn template_parameters(program: &Program, function: &Function) -> Vec<TemplateParameter> {
    let before = program.sources[function.file].text.get(..function.bytes.start).unwrap_or_default();
    let head = TEMPLATE_HEAD.captures(before).and_then(|head| bracketed(head.get(1)?.as_str(), &['<']));
    let parameter = |declared: &str| {
        let words: Vec<&str> = words(declared.split('=').next()?).collect();
        let is_type = matches!(*words.first()?, "class" | "typename");
        Some(TemplateParameter { name: (*words.last()?).to_owned(), is_type })
    };
    head.map_or("", |(_, list, _)| list).split(',').filter_map(parameter).collect()
}

/// The names and keywords in a piece of code.
pub fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
