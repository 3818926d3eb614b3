//! Joins a bare function to the exercise's driver.

use std::fmt::Write;

use super::sources::{self, RENAMED_MAIN};
use crate::language::{BuildContext, BuildError, Program};
use crate::source::Function;

const CALL: &str = "gradewright_call";

/// Rewrites the sources in the sandbox so that the driver is the program. No line of the student's moves.
pub fn add(
    context: &mut BuildContext,
    root: usize,
    edition: &str,
    after_root: &str,
) -> Result<(), BuildError> {
    let Some(function) = context.function() else { return Ok(()) };
    let program = context.program;
    let support = sources::runtime(&[include_str!("runtime/bridge.rs")], edition);
    let driver = context.driver(&[("function", CALL)])?.replacen("fn main(", "pub fn main(", 1);
    let (types, call) = call(context, function);
    for file in [function.file, root] {
        let mut text = opened(program, file, function);
        if file == function.file {
            write!(text, "\n{types}mod gradewright_driver {{\n{driver}\n{call}\n{support}}}\n").ok();
            // An `impl` can be reached from anywhere, however private its module is.
            text += "impl crate::GradewrightDriver { pub fn run() { gradewright_driver::main(); } }\n";
        }
        if file == root {
            text += "\nstruct GradewrightDriver;\nfn main() { GradewrightDriver::run(); }\n";
            text += after_root;
        }
        context.put(&program.sources[file].path, text)?;
    }
    Ok(())
}

/// A file's text with its `main` renamed and the function made public.
fn opened(program: &Program, file: usize, function: &Function) -> String {
    let mut text = program.sources[file].text.clone();
    for other in program.outline.functions.iter().rev().filter(|other| other.file == file && !other.is_nested)
    {
        let start = other.bytes.start;
        if other.name == "main" && other.owner.is_none() {
            if let Some(name) = text.get(start..).and_then(|rest| rest.find("main")) {
                text.replace_range(start + name..start + name + "main".len(), RENAMED_MAIN);
            }
        } else if other.bytes == function.bytes
            && other.signature.starts_with("fn")
            && !is_in_trait(&text, start)
        {
            text.insert_str(start, "pub ");
        }
    }
    text
}

/// Whether the nearest `impl` before `at` is of a trait, whose methods may not say `pub`.
fn is_in_trait(text: &str, at: usize) -> bool {
    let head =
        text.get(..at).and_then(|before| before.lines().rfind(|line| line.trim_start().starts_with("impl")));
    head.is_some_and(|head| head.contains(" for "))
}

/// How a parameter borrows, and a type that can own what it is given.
fn owned(kind: &str, signature: &str) -> (&'static str, String) {
    let (borrow, rest) = match kind.strip_prefix('&').map(str::trim_start) {
        None => ("", kind),
        Some(rest) => {
            let rest = if rest.starts_with('\'') {
                rest.split_once(' ').map_or(rest, |(_, rest)| rest)
            } else {
                rest
            };
            rest.strip_prefix("mut").map_or(("&", rest), |rest| ("&mut ", rest.trim_start()))
        }
    };
    let generics =
        signature.split('(').next().and_then(|head| head.split_once('<')).map_or("", |(_, list)| list);
    let is_generic = rest.starts_with("impl ")
        || generics.split(',').any(|one| one.split([':', '>']).next().map(str::trim) == Some(rest));
    let item = rest.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_array = |item: &str| item.rsplit([']', '>']).next().is_some_and(|end| end.contains(';'));
    let kind = match item {
        Some(item) if !is_array(item) => format!("Vec<{item}>"),
        _ if rest == "str" => "String".to_owned(),
        _ if is_generic => "char".to_owned(),
        _ => rest.to_owned(),
    };
    (borrow, kind)
}

/// Names for the parameters' types, to stand beside the student's own, and the function that the driver
/// calls.
fn call(context: &BuildContext, function: &Function) -> (String, String) {
    let [mut types, mut parameters, mut copies, mut arguments, mut restores] = <[String; 5]>::default();
    for (n, parameter) in function.parameters.iter().enumerate() {
        let (borrow, kind) = owned(parameter.kind.as_deref().unwrap_or_default(), &function.signature);
        writeln!(types, "type GradewrightParameter{n} = {kind};").ok();
        let changes = borrow == "&mut ";
        write!(parameters, "a{n}: {}, ", if changes { "&mut (impl Give + Take)" } else { "impl Give" }).ok();
        write!(
            copies,
            "let mut v{n}: super::GradewrightParameter{n} = convert(&{}a{n}); ",
            if changes { "*" } else { "" }
        )
        .ok();
        // Leaked, since a parameter may ask for `&'static str`.
        let argument =
            if borrow == "&" { format!("&*Box::leak(Box::new(v{n}))") } else { format!("{borrow}v{n}") };
        write!(arguments, "{argument}, ").ok();
        if changes {
            write!(restores, "*a{n} = convert(&v{n}); ").ok();
        }
    }
    let name = &function.name;
    let callee = match &function.owner {
        Some(owner) if function.is_method => format!("super::{}.{name}", object(context.program, owner)),
        Some(owner) => format!("super::{owner}::{name}"),
        None => format!("super::{name}"),
    };
    let mut call = format!("unsafe {{ {callee}({arguments}) }}");
    if !context.function_prints() {
        call = format!("muted(|| {call})");
    }
    let (generics, returns, result) = match function.returns {
        Some(_) if !context.function_prints() => ("<R: Take>", " -> R", "convert(&result)"),
        _ => ("", "", ""),
    };
    (
        types,
        format!(
            "fn {CALL}{generics}({parameters}){returns} {{ {copies}let result = {call}; {restores}{result} }}"
        ),
    )
}

/// An expression that makes an object to call a method on.
fn object(program: &Program, owner: &str) -> String {
    let makes =
        |it: &Function| it.name == "new" && it.owner.as_deref() == Some(owner) && it.parameters.is_empty();
    let unit = format!("struct {};", owner.rsplit("::").next().unwrap_or(owner));
    if program.outline.functions.iter().any(makes) {
        format!("{owner}::new()")
    } else if program.sources.iter().any(|source| source.text.contains(&unit)) {
        owner.to_owned()
    } else {
        format!("{owner}::default()")
    }
}
