//! Joins a bare function to the exercise's driver, in one file so that `static` hides nothing.

use std::fmt::Write;

use crate::language::{BuildContext, BuildError};
use crate::model::Language;
use crate::source::Function;

/// What the driver and its support need. They come first, where the student's macros cannot harm them.
pub const CPP_HEADERS: &[&str] = &["iostream", "string", "type_traits", "vector"];
const CALL: &str = "gradewright_call";

/// A bare function may count on its driver for the usual headers.
pub fn with_prelude(context: &BuildContext, text: &str) -> String {
    let sources = &context.program.sources;
    let has_headers = sources.iter().any(|source| source.text.contains("#include"));
    let prelude = match (context.program.language, has_headers) {
        (Language::C, true) => String::new(),
        (Language::C, false) if sources.iter().any(|source| source.text.contains("typedef")) => String::new(),
        (Language::C, false) => "#include <stdbool.h>\n".to_owned(),
        (_, has_headers) => {
            let headers: String = CPP_HEADERS.iter().map(|name| format!("#include <{name}>\n")).collect();
            headers + if has_headers { "" } else { "using namespace std;\n" }
        }
    };
    format!("{prelude}#line 1\n{text}\n\n")
}

pub fn with_driver(context: &BuildContext, text: &str) -> Result<String, BuildError> {
    let Some(function) = context.function() else { return Ok(text.to_owned()) };
    let mut unit = with_prelude(context, text) + "#line 1 \"gradewright-driver\"\n";
    let (types, support, call) = match context.program.language {
        Language::C => (c_types(function), include_str!("runtime/bridge.h"), c_call(context, function)),
        _ => (cpp_types(context, function), include_str!("runtime/bridge.hpp"), cpp_call(context, function)),
    };
    unit += &types;
    for name in context.program.sources.iter().flat_map(|source| macros(&source.text)) {
        writeln!(unit, "#undef {name}").ok();
    }
    Ok(unit + support + &call + &context.driver(&[("function", CALL)])?)
}

/// The names that a text defines as macros, but for the library's own.
fn macros(text: &str) -> impl Iterator<Item = &str> {
    let names = text.lines().filter_map(|line| {
        let rest = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("define")?.trim_start();
        rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()
    });
    names.filter(|name| name.starts_with(char::is_alphabetic) && !matches!(*name, "EOF" | "NULL" | "defined"))
}

fn without_const(kind: &str) -> String {
    let words = kind.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_');
    let is_qualifier = |word: &str| {
        word.strip_prefix("const")
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
    };
    words.map(|word| if is_qualifier(word) { &word["const".len()..] } else { word }).collect()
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

fn is_in_namespace(context: &BuildContext, owner: &str) -> bool {
    let last = owner.rsplit("::").next().unwrap_or(owner);
    let opens = |text: &str| {
        text.split("namespace").skip(1).any(|rest| {
            let name = rest.split(['{', ';']).next().unwrap_or_default().trim();
            name.rsplit("::").next() == Some(last)
        })
    };
    context.program.sources.iter().any(|source| opens(&source.text))
}

/// The same, declared where the function's own type names are known.
fn cpp_types(context: &BuildContext, function: &Function) -> String {
    let before = context.program.main_file().text.get(..function.bytes.start).unwrap_or_default().trim_end();
    let template = before
        .rsplit_once("template")
        .map(|(_, rest)| rest)
        .filter(|rest| rest.ends_with('>') && !rest.contains([';', '{', '#']));
    let words = |text: &str| {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned).collect::<Vec<_>>()
    };
    let is_deduced = |kind: &str| {
        template.is_some_and(|head| {
            words(kind).iter().any(|it| !it.is_empty() && it != "int" && words(head).contains(it))
        })
    };
    let mut types = String::new();
    for (number, parameter) in (1..).zip(&function.parameters) {
        let kind = match parameter.kind.as_deref().filter(|kind| !is_deduced(kind)) {
            None => "gradewright::Deduced".to_owned(),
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
    let (using, base) = match &function.owner {
        Some(owner) if is_in_namespace(context, owner) => {
            (format!("using namespace {owner};"), String::new())
        }
        Some(owner) => (String::new(), format!(": {owner}")),
        None => Default::default(),
    };
    format!(
        "namespace gradewright {{ struct Deduced; }}\nnamespace gradewright_student {{ {using} struct Types {base} {{\n{types}}}; }}\n"
    )
}

/// A template for each number of arguments that the function takes.
fn cpp_call(context: &BuildContext, function: &Function) -> String {
    let callee = match &function.owner {
        Some(owner) if function.is_method => format!("(new ::{owner}())->{}", function.name),
        Some(owner) => format!("::{owner}::{}", function.name),
        None => format!("::{}", function.name),
    };
    let required = function.parameters.iter().filter(|parameter| !parameter.optional).count();
    let mut calls = String::new();
    for count in required..=function.parameters.len() {
        let each = |pattern: &str, between: &str| {
            (1..=count)
                .map(|number| pattern.replace('#', &number.to_string()))
                .collect::<Vec<_>>()
                .join(between)
        };
        let copies =
            each("gradewright::ArgumentFor<gradewright_student::Types::Parameter#, A#_> v#_(a#_);", " ");
        writeln!(
            calls,
            "template <class = void{}> auto {CALL}({}) {{ {copies} gradewright::Call call_({}); return {callee}({}); }}",
            each(", class A#_", ""),
            each("A#_ &&a#_", ", "),
            context.function_prints(),
            each("v#_.value", ", "),
        )
        .ok();
    }
    calls
}
