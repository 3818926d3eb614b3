//! Joins a bare function to the exercise's own driver, with the helpers that drivers may use.

use std::fmt::Write;

use super::directives::{includes, macros};
use super::scope::{self, words};
use crate::language::types::without_words;
use crate::language::{BuildContext, BuildError};
use crate::model::{Language, Source, path};
use crate::source::Function;

const CALL: &str = "gradewright_call";

/// What follows the student's code in its file, so that `static` hides nothing.
pub fn code(context: &BuildContext, function: &Function) -> Result<String, BuildError> {
    let class = function.owner.as_deref().unwrap_or_default();
    let mut driver = context.driver(&[("function", CALL), ("class", class)])?;
    // A driver may make the object itself.
    for access in [".", "->", "::"] {
        driver = driver.replace(&format!("{access}{CALL}"), &format!("{access}{}", function.name));
    }
    let (types, support, call) = match context.program.language {
        Language::C => (c_types(function), include_str!("runtime/bridge.h"), c_call(context, function)),
        _ => (cpp_types(context, function), include_str!("runtime/bridge.hpp"), cpp_call(context, function)),
    };
    let mut code = types;
    for source in context.program.sources.iter().filter(|source| !is_for_driver(context, source, &driver)) {
        for name in macros(&source.text) {
            writeln!(code, "#undef {name}").ok();
        }
    }
    code += support;
    code += &call;
    if !driver.lines().any(|line| line.contains(CALL) && !line.contains("Expects:")) {
        // Only our call lets output through again.
        code +=
            "__attribute__((constructor)) static void gradewright_speak(void) { gradewright_unmute(); }\n";
    }
    Ok(code + &driver)
}

/// Whether the driver may count on the macros of this file, such as the guard of a header that it includes.
fn is_for_driver(context: &BuildContext, source: &Source, driver: &str) -> bool {
    let provided = context.task.provided.iter().map(|file| file.path.as_str());
    provided.chain(includes(driver)).any(|name| path::file_name(name) == path::file_name(&source.path))
}

fn without_const(kind: &str) -> String {
    without_words(kind, &["const"])
}

/// `Parameter1` and so on: each parameter's type as the function receives it, without `const`.
fn c_types(function: &Function) -> String {
    let mut types = String::new();
    for (number, parameter) in (1..).zip(&function.parameters) {
        let mut kind = without_const(parameter.kind.as_deref().unwrap_or("int"));
        if let (Some(open), Some(close)) = (kind.find('['), kind.find(']'))
            && open < close
            && !kind.contains('(')
        {
            kind.replace_range(open..=close, "(*)");
        }
        writeln!(types, "typedef __typeof__({kind}) Parameter{number};").ok();
    }
    types
}

fn c_call(context: &BuildContext, function: &Function) -> String {
    let numbers = || 1..=function.parameters.len();
    let names: Vec<String> = numbers().map(|number| format!("a{number}_")).collect();
    let copies: String = numbers().map(|n| format!("Parameter{n} gradewright_{n} = a{n}_; ")).collect();
    let argument = |number: usize| {
        let is_pointer =
            function.parameters[number - 1].kind.as_ref().is_some_and(|kind| kind.contains(['*', '[']));
        format!("{}gradewright_{number}", if is_pointer { "(void *)" } else { "" })
    };
    let arguments: Vec<String> = numbers().map(argument).collect();
    let call = format!("gradewright_function({})", arguments.join(", "));
    let before = if context.function_prints() { "gradewright_unmute();" } else { "gradewright_mute();" };
    let body = if context.function_prints() || function.returns.as_deref() == Some("void") {
        format!("{call}; gradewright_unmute();")
    } else {
        format!("__auto_type gradewright_result = {call}; gradewright_unmute(); gradewright_result;")
    };
    // Under a name of ours, which no variable of the driver's hides.
    let alias = format!("static __typeof__({0}) *const gradewright_function = {0};", function.name);
    format!("{alias}\n#define {CALL}({}) ({{ {copies}{before} {body} }})\n", names.join(", "))
}

/// The same, declared where the function's own type names are known.
fn cpp_types(context: &BuildContext, function: &Function) -> String {
    let generics = scope::template_parameters(context.program, function);
    let is_deduced = |kind: &str| words(kind).any(|word| generics.iter().any(|it| it.name == word));
    let mut types = String::new();
    for (number, parameter) in (1..).zip(&function.parameters) {
        let kind = match parameter.kind.as_deref().filter(|kind| !is_deduced(kind)) {
            None => "::gradewright::Deduced".to_owned(),
            Some(kind) => match kind.replace("(&)", "").replace("(*)", "[]").split_once("[]") {
                Some((item, "")) => format!("{item}*"),
                // An array that gives only its width is taken to be square.
                Some((item, width)) => format!("{}{width}{width}", without_const(item)),
                None if kind.contains('[') => without_const(&kind.replace("(&)", "")),
                None => kind.to_owned(),
            },
        };
        writeln!(types, "using Parameter{number} = {kind};").ok();
    }
    let (scope, name) = scope::enclose(context.program, function, &types);
    format!("namespace gradewright {{ struct Deduced; }}\n{scope}typedef {name} gradewright_types;\n")
}

/// A template for each number of arguments that the function takes.
fn cpp_call(context: &BuildContext, function: &Function) -> String {
    let callee = match &function.owner {
        Some(_) if function.is_method => format!("(new Class_())->{}", function.name),
        Some(owner) => format!("::{owner}::{}", function.name),
        None => format!("::{}", function.name),
    };
    // As a parameter of the template, a class needs no default constructor unless the driver uses this call.
    let class = function
        .owner
        .as_ref()
        .filter(|_| function.is_method)
        .map_or("void".to_owned(), |it| format!("::{it}"));
    let required = function.parameters.iter().filter(|parameter| !parameter.optional).count();
    let mut calls = String::new();
    for count in required..=function.parameters.len() {
        let each = |pattern: &str, between: &str| {
            (1..=count)
                .map(|number| pattern.replace('#', &number.to_string()))
                .collect::<Vec<_>>()
                .join(between)
        };
        let copies = each("gradewright::ArgumentFor<gradewright_types::Parameter#, A#_> v#_(a#_);", " ");
        writeln!(
            calls,
            "template <class Class_ = {class}{}> auto {CALL}({}) {{\n\
             {copies} gradewright::Call call_({}); return {callee}({}); }}",
            each(", class A#_", ""),
            each("A#_ &&a#_", ", "),
            context.function_prints(),
            each("v#_.value", ", "),
        )
        .ok();
    }
    calls
}
