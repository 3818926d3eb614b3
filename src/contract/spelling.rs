//! A signature in each language's own words: its header for the statement, and a whole starter file.

use super::operand::Role;
use super::signature::{Declared, Signature, ValueType};
use super::type_names::{type_name, zero};
use crate::model::Language;

impl Signature {
    /// `static boolean findPath(char[][] maze, int row, int col)`.
    pub fn header(&self, language: Language) -> String {
        let name = &self.name;
        let is_method = self.constructor.is_some();
        let parameters = self.parameter_list(&self.parameters, language);
        let receiver = |this: &str| if is_method { joined([this, &parameters]) } else { parameters.clone() };
        let returns = self.returns.as_ref().map(|value_type| type_name(value_type, language));
        let returns_or_void = returns.as_deref().unwrap_or("void");
        match language {
            Language::Python => format!("def {name}({})", receiver("self")),
            Language::JavaScript if is_method => format!("{name}({parameters})"),
            Language::JavaScript => format!("function {name}({parameters})"),
            Language::Java if is_method => format!("{returns_or_void} {name}({parameters})"),
            Language::Java => format!("static {returns_or_void} {name}({parameters})"),
            Language::C | Language::Cpp => format!("{returns_or_void} {name}({parameters})"),
            Language::Rust => {
                let arrow = returns.map(|kind| format!(" -> {kind}")).unwrap_or_default();
                format!("fn {name}({}){arrow}", receiver("&mut self"))
            }
            Language::Matlab => match &self.outputs()[..] {
                [] => format!("function {name}({})", receiver("obj")),
                [only] => format!("function {only} = {name}({})", receiver("obj")),
                several => format!("function [{}] = {name}({})", several.join(", "), receiver("obj")),
            },
        }
    }

    /// The header, with the constructor and the variables that go with it. Code stands between two `quote`s.
    pub fn summary(&self, language: Language, quote: &str) -> String {
        let quoted = |code: String| format!("{quote}{code}{quote}");
        let mut summary = quoted(self.header(language));
        if let Some(parameters) = &self.constructor {
            let parameters = quoted(format!("({})", self.constructor_parameters(parameters, language)));
            let maker =
                if language == Language::Rust { "a type whose new" } else { "a class whose constructor" };
            summary += &format!(", in {maker} takes {parameters}");
        }
        let mut others: Vec<String> = self.state.iter().map(|it| self.variable(it, language)).collect();
        others.extend(self.item_type(language));
        if !others.is_empty() {
            summary += &format!(", with {}", crate::text::list(others.into_iter().map(quoted), "and"));
        }
        summary
    }

    /// Rust has no type of its own for values of several types.
    fn item_type(&self, language: Language) -> Option<String> {
        let variants = "Nothing, Bool(bool), Number(i64), Real(f64), Text(String), List(Vec<Item>)";
        let is_needed = language == Language::Rust && self.has(|value_type| *value_type == ValueType::Mixed);
        is_needed.then(|| format!("enum Item {{ {variants} }}"))
    }

    /// Rust's object keeps what it is made with, and so does not borrow it.
    fn constructor_parameters(&self, parameters: &[Declared], language: Language) -> String {
        if language != Language::Rust {
            return self.parameter_list(parameters, language);
        }
        let owned = |it: &Declared| format!("{}: {}", it.name, type_name(&it.value_type, language));
        parameters.iter().map(owned).collect::<Vec<_>>().join(", ")
    }

    /// A file that compiles and earns nothing. `class` names the class, where there is one.
    pub fn starter(&self, language: Language, class: &str, comment: &[String]) -> String {
        let mark = comment_mark(language);
        let comment: Vec<String> = comment.iter().map(|line| format!("{mark} {line}")).collect();
        let mut body = vec![format!("{mark} TODO: write this function.")];
        body.extend(self.placeholder_result(language));
        let header = self.header(language);

        let function = match language {
            Language::Matlab => {
                let globals = self.state.iter().map(|variable| self.variable(variable, language));
                block(&header, [comment, globals.collect(), body].concat(), language)
            }
            Language::Rust => {
                let allowed = vec!["#[allow(non_snake_case, unused_variables)]".to_owned()];
                [comment, allowed, block(&header, body, language)].concat()
            }
            _ => [comment, block(&header, body, language)].concat(),
        };
        let item = self.item_type(language).map(|item| format!("#[derive(Clone, Debug, PartialEq)]\n{item}"));
        let enclosed = self.enclosed(function, language, class);
        let sections = [preamble(language), Vec::from_iter(item), self.globals(language), enclosed];
        let sections = sections.iter().filter(|lines| !lines.is_empty()).map(|lines| lines.join("\n"));
        sections.collect::<Vec<_>>().join("\n\n") + "\n"
    }

    /// The state, where the language declares it outside any class or function.
    fn globals(&self, language: Language) -> Vec<String> {
        let declare = |variable: &Declared| match language {
            Language::Python => Some(format!("{} = None", variable.name)),
            Language::JavaScript | Language::C | Language::Cpp => {
                Some(format!("{};", self.variable(variable, language)))
            }
            Language::Rust => {
                let declaration = self.variable(variable, language);
                Some(format!(
                    "#[allow(non_upper_case_globals)]\n{declaration} = {};",
                    zero(&variable.value_type, language)
                ))
            }
            Language::Java | Language::Matlab => None,
        };
        self.state.iter().filter_map(declare).collect()
    }

    /// `function` inside its class, with the constructor and the fields.
    fn enclosed(&self, function: Vec<String>, language: Language, class: &str) -> Vec<String> {
        let mut members = Vec::new();
        if language == Language::Java && !self.state.is_empty() {
            members
                .extend(self.state.iter().map(|variable| format!("{};", self.variable(variable, language))));
            members.push(String::new());
        }
        let Some(given) = &self.constructor else {
            members.extend(function);
            return match language {
                Language::Java => block(&format!("public class {class}"), members, language),
                _ => members,
            };
        };

        let parameters = self.constructor_parameters(given, language);
        let each = |line: &dyn Fn(&str, String) -> String| -> Vec<String> {
            given.iter().map(|it| line(&it.name, type_name(&it.value_type, language))).collect()
        };
        let (opening, fields, constructor, steps) = match language {
            Language::Python => (
                format!("class {class}"),
                Vec::new(),
                format!("def __init__({})", joined(["self", &parameters])),
                each(&|name, _| format!("self.{name} = {name}")),
            ),
            Language::JavaScript => (
                format!("class {class}"),
                Vec::new(),
                format!("constructor({parameters})"),
                each(&|name, _| format!("this.{name} = {name};")),
            ),
            Language::Java => (
                format!("public class {class}"),
                each(&|name, kind| format!("private {kind} {name};")),
                format!("{class}({parameters})"),
                each(&|name, _| format!("this.{name} = {name};")),
            ),
            Language::C | Language::Cpp => (
                format!("struct {class}"),
                each(&|name, kind| format!("{kind} {name};")),
                format!("{class}({parameters})"),
                each(&|name, _| format!("this->{name} = {name};")),
            ),
            Language::Rust => (
                format!("impl {class}"),
                Vec::new(),
                format!("fn new({parameters}) -> Self"),
                vec![format!("Self {{ {} }}", each(&|name, _| name.to_owned()).join(", "))],
            ),
            Language::Matlab => (
                format!("classdef {class} < handle"),
                block("properties", each(&|name, _| name.to_owned()), language),
                format!("function obj = {class}({parameters})"),
                each(&|name, _| format!("obj.{name} = {name};")),
            ),
        };
        let methods = [block(&constructor, steps, language), vec![String::new()], function].concat();
        if !fields.is_empty() {
            members.extend(fields);
            members.push(String::new());
        }
        members.extend(if language == Language::Matlab {
            block("methods", methods, language)
        } else {
            methods
        });

        let mut lines = block(&opening, members, language);
        match language {
            Language::Cpp => lines.last_mut().into_iter().for_each(|brace| brace.push(';')),
            Language::Rust => {
                let fields = each(&|name, kind| format!("{name}: {kind},"));
                lines = [block(&format!("struct {class}"), fields, language), vec![String::new()], lines]
                    .concat();
            }
            _ => {}
        }
        lines
    }

    /// The lines that let the starter compile and run.
    fn placeholder_result(&self, language: Language) -> Option<String> {
        let Some(value_type) = &self.returns else {
            return (language == Language::Python).then(|| "pass".to_owned());
        };
        let value = zero(value_type, language);
        Some(match language {
            Language::Python => format!("return {value}"),
            Language::Rust => value.to_owned(),
            Language::Matlab => format!("{} = {value};", self.outputs().pop()?),
            _ => format!("return {value};"),
        })
    }

    /// MATLAB passes by value, so a parameter that the function changes is one of its outputs.
    fn outputs(&self) -> Vec<String> {
        let changed = self.changes.iter().filter(|changed| self.parameters.contains(changed));
        let mut outputs: Vec<String> = changed.map(|changed| changed.name.clone()).collect();
        outputs.extend(self.returns.as_ref().map(|value_type| match value_type {
            ValueType::Bool if self.changes.is_some() => "found".to_owned(),
            ValueType::Index => "count".to_owned(),
            _ => "result".to_owned(),
        }));
        outputs
    }

    fn parameter_list(&self, parameters: &[Declared], language: Language) -> String {
        let spelled: Vec<String> = parameters.iter().map(|it| self.parameter(it, language)).collect();
        if spelled.is_empty() && language == Language::C { "void".to_owned() } else { spelled.join(", ") }
    }

    fn parameter(&self, parameter: &Declared, language: Language) -> String {
        let Declared { name, operand, value_type } = parameter;
        let kind = type_name(value_type, language);
        let is_list = matches!(value_type, ValueType::List(_));
        match language {
            Language::Python | Language::JavaScript | Language::Matlab => name.clone(),
            Language::Rust
                if is_list && (operand.role().is_some() || self.changes.as_ref() == Some(parameter)) =>
            {
                format!("{name}: &mut {kind}")
            }
            Language::Rust if *value_type == ValueType::Text => format!("{name}: &str"),
            Language::Rust => format!("{name}: {kind}"),
            Language::Cpp if is_list => format!("{kind}& {name}"),
            Language::C => {
                let sizes = match operand.role() {
                    _ if operand.holds_cells() && !self.passes_size && self.fixed_size.is_none() => {
                        ", int rows, int cols".to_owned()
                    }
                    None if is_list => format!(", int {name}_length"),
                    _ => String::new(),
                };
                format!("{}{sizes}", self.c_declaration(parameter))
            }
            Language::Java | Language::Cpp => format!("{kind} {name}"),
        }
    }

    fn variable(&self, variable: &Declared, language: Language) -> String {
        let (name, kind) = (&variable.name, type_name(&variable.value_type, language));
        match language {
            Language::Python => name.clone(),
            Language::JavaScript => format!("let {name}"),
            Language::Matlab => format!("global {name}"),
            Language::Java => format!("static {kind} {name}"),
            Language::Cpp => format!("{kind} {name}"),
            Language::C => self.c_declaration(variable),
            Language::Rust => format!("static mut {name}: {kind}"),
        }
    }

    fn c_declaration(&self, Declared { name, operand, value_type }: &Declared) -> String {
        let kind = type_name(value_type, Language::C);
        let item = kind.trim_end_matches(['*', ' ']);
        match self
            .fixed_size
            .filter(|_| matches!(operand.role(), Some(Role::Grid | Role::Visited | Role::Blank)))
        {
            Some([rows, cols]) => format!("{item} {name}[{rows}][{cols}]"),
            None => format!("{item} {}{name}", kind[item.len()..].trim()),
        }
    }
}

pub fn comment_mark(language: Language) -> &'static str {
    match language {
        Language::Python => "#",
        Language::Matlab => "%",
        _ => "//",
    }
}

fn joined(parts: [&str; 2]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
}

/// `lines`, indented under `header`.
fn block(header: &str, lines: Vec<String>, language: Language) -> Vec<String> {
    let (opening, closing) = match language {
        Language::Python => (format!("{header}:"), None),
        Language::Matlab => (header.to_owned(), Some("end")),
        _ => (format!("{header} {{"), Some("}")),
    };
    let mut block = vec![opening];
    if lines.is_empty() && language == Language::Python {
        block.push("    pass".to_owned());
    }
    block.extend(lines.into_iter().map(|line| if line.is_empty() { line } else { format!("    {line}") }));
    block.extend(closing.map(str::to_owned));
    block
}

fn preamble(language: Language) -> Vec<String> {
    let lines: &[&str] = match language {
        Language::Java => &["import java.util.*;"],
        Language::C => &["#include <stdbool.h>", "#include <stdio.h>"],
        Language::Cpp => &[
            "#include <iostream>",
            "#include <map>",
            "#include <optional>",
            "#include <string>",
            "#include <vector>",
            "using namespace std;",
        ],
        _ => &[],
    };
    lines.iter().map(|&line| line.to_owned()).collect()
}
