//! Lists the functions, variables and types that the outline shows to the rest of the program.

use tree_sitter::Node;

use super::walker::{Header, Walker};
use super::{child_of_kind, field, line, one_line};
use crate::model::Language;
use crate::source::facts::ScopeRole;
use crate::source::{Definition, Function, TypeDefinition, Variable};

impl Walker<'_> {
    /// The path of the classes and namespaces around the current scope, followed by `inner`.
    fn owner(&self, inner: Option<&str>) -> Option<String> {
        let mut path = Vec::from_iter(inner);
        for id in self.facts.outward(self.around.scope) {
            let scope = &self.facts.scopes[id];
            if matches!(scope.role, ScopeRole::Class | ScopeRole::Namespace) && !scope.name.is_empty() {
                path.insert(0, &scope.name);
            }
        }
        if path.is_empty() {
            return None;
        }
        let path = path.join(match self.facts.language {
            Language::Java => "$",
            Language::C | Language::Cpp | Language::Rust => "::",
            Language::Python | Language::JavaScript | Language::Matlab => ".",
        });
        Some(match &self.package {
            Some(package) => format!("{package}.{path}"),
            None => path,
        })
    }

    pub(super) fn list_function(&mut self, id: usize, node: Node, header: &Header, body_start: usize) {
        let head = self.text.get(node.start_byte()..body_start).unwrap_or_default();
        let is_nested = self.facts.outward(self.around.scope).any(|id| self.facts.scopes[id].is_code());
        let modifiers = child_of_kind(node, "function_modifiers").unwrap_or(node);
        self.facts.files[self.file].has_main |= header.name == "main" && !is_nested;
        self.facts.function_scopes.push(id);
        self.definitions.functions.push(Function {
            name: header.name.clone(),
            file: self.file,
            line: line(field(node, "name").unwrap_or(node)),
            bytes: node.byte_range(),
            signature: one_line(head).trim_end_matches([':', ' ']).to_owned(),
            parameters: header.parameters.clone(),
            returns: header.returns.clone(),
            owner: self.owner(header.qualifier.as_deref()),
            is_method: header.is_method,
            is_nested,
            is_constructor: self.is_constructor(id, header),
            is_async: child_of_kind(modifiers, "async").is_some(),
            is_variadic: header.variadic,
        });
    }

    fn is_constructor(&self, id: usize, header: &Header) -> bool {
        let Some(class) = &self.facts.scopes[id].class else { return false };
        match self.facts.language {
            Language::Python => header.name == "__init__",
            Language::JavaScript => header.name == "constructor",
            Language::Java | Language::Cpp => header.name == *class && header.returns.is_none(),
            Language::Matlab => header.name == *class,
            Language::C | Language::Rust => false,
        }
    }

    /// An untyped, changeable variable of the class or namespace being read.
    pub fn variable(&self, name: &str) -> Variable {
        Variable {
            name: name.to_owned(),
            file: self.file,
            owner: self.owner(None),
            kind: None,
            is_instance: false,
            is_constant: false,
        }
    }

    /// Lists a variable, the first time that this file declares it or assigns to it.
    pub fn list_variable(&mut self, variable: Variable) {
        if !variable.name.is_empty() && self.listed.insert((variable.owner.clone(), variable.name.clone())) {
            self.definitions.variables.push(variable);
        }
    }

    pub fn list_type(&mut self, name: &str, definition: Definition) {
        if name.is_empty() {
            return;
        }
        self.definitions.types.push(TypeDefinition {
            name: name.to_owned(),
            file: self.file,
            path: self.owner(Some(name)).unwrap_or_default(),
            definition,
        });
    }
}
