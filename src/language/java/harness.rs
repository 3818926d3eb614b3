//! What calls a bare function: our harness, or the exercise's own driver.

use regex::Regex;

use super::javac::{Compilation, Compiled};
use super::{compiler, layout};
use crate::language::{BuildContext, BuildError, REPLY_FILE, REQUEST_FILE, signature};
use crate::model::Language;
use crate::sandbox::{Files, SandboxError};

/// A driver is loaded afresh for each case like the student's classes, in a package that none of them has.
const DRIVER_PACKAGE: &str = "gradewright.driver";
/// What a driver is called when it joins the student's package, where `Driver` may well be taken.
const JOINED_DRIVER: &str = "GradewrightDriver";
/// Stands for `{{class}}` until the driver has been renamed, since the two may have the same name.
const CLASS_TO_COME: &str = "gradewright$class";

/// What the launcher starts.
pub struct MainClass {
    pub name: String,
    pub arguments: Vec<String>,
    /// The classes that are loaded with the student's.
    pub added: Files,
}

/// The student's own `main`, the harness or the driver. `student` holds their compiled classes, and `owner`
/// is the one that has `main` or the function.
pub fn main_class(
    context: &mut BuildContext,
    runtime: &Files,
    student: &Compilation,
    owner: &str,
) -> Result<MainClass, BuildError> {
    let (name, arguments) = match context.binding() {
        Some(binding) => {
            let fields = binding.fields.iter().map(|(name, _)| name.clone());
            let arguments = [REQUEST_FILE, REPLY_FILE].map(String::from).into_iter().chain(fields).collect();
            ("gradewright.Harness", arguments)
        }
        None if context.function().is_some() => return driver(context, runtime, student, owner),
        None => (owner, context.arguments.to_vec()),
    };
    Ok(MainClass { name: name.to_owned(), arguments, added: Vec::new() })
}

fn driver(
    context: &mut BuildContext,
    runtime: &Files,
    student: &Compilation,
    owner: &str,
) -> Result<MainClass, BuildError> {
    if !has_the_parameters(context) {
        return Err(context.broken(context.signature_mismatch()));
    }
    let (package, class) = owner.rsplit_once('.').unwrap_or(("", owner));
    let text = context.driver(&[("class", CLASS_TO_COME)])?;
    let own_name = layout::declared(&text).1.unwrap_or("Driver");

    // Most drivers name no class of the student's, and are compiled once for all submissions.
    let apart = format!("package {DRIVER_PACKAGE}; import gradewright.Student; {text}");
    let mut compilation =
        Compilation { sources: vec![(format!("ours/{own_name}.java"), apart)], ..Compilation::default() };
    compilation.classes = runtime.clone();
    let mut name = format!("{DRIVER_PACKAGE}.{own_name}");
    let mut compiled = compiler::compile_once(context, &compilation)?;

    if let Compiled::Refused(_) = compiled {
        let (header, prefix) = match package {
            "" => Default::default(),
            _ => (format!("package {package}; "), format!("{package}.")),
        };
        let mention = Regex::new(&format!(r"\b{}\b", regex::escape(own_name))).expect("a valid pattern");
        let renamed =
            mention.replace_all(&text, JOINED_DRIVER).replace(CLASS_TO_COME, &class.replace('$', "."));
        let joined = format!("{header}import gradewright.Student; {renamed}");
        compilation.sources = vec![(format!("ours/{JOINED_DRIVER}.java"), joined)];
        compilation.classes.extend_from_slice(&student.classes);
        compilation.optional_sources.clone_from(&student.optional_sources);
        compilation.jars.clone_from(&student.jars);
        name = format!("{prefix}{JOINED_DRIVER}");
        compiled = compiler::compile(context, &compilation)?;
    }
    match compiled {
        Compiled::Classes(classes) => {
            let added = classes.iter().filter(|class| !runtime.contains(class)).cloned().collect();
            Ok(MainClass { name, arguments: Vec::new(), added })
        }
        Compiled::Refused(messages) => {
            let messages = messages.replace(&format!("ours/{JOINED_DRIVER}"), "drivers/java");
            let messages = messages.trim_end().replace(JOINED_DRIVER, own_name);
            Err(SandboxError(format!("the exercise's Java driver does not compile:\n{messages}")).into())
        }
    }
}

/// Whether the function, or an overload of it, takes as many arguments as the driver passes.
fn has_the_parameters(context: &BuildContext) -> bool {
    let Some(function) = context.function() else { return true };
    let overloads = context.program.outline.functions.iter();
    let mut overloads =
        overloads.filter(|other| other.name == function.name && other.owner == function.owner);
    overloads.any(|overload| signature::fits(context.task, Language::Java, overload))
}
