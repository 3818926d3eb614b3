//! Joins a bare function to the exercise's driver.

use std::sync::Arc;

use super::compiler::{self, Files};
use super::layout;
use crate::language::{BuildContext, BuildError, signature};
use crate::model::Language;
use crate::source::Function;

/// A driver is loaded afresh for each case like the student's classes, in a package that none of them has.
pub const DRIVER_PACKAGE: &str = "gradewright.driver";

/// Our own classes, the driver among them if there is one, and the name of its class.
pub fn compile(context: &mut BuildContext) -> Result<(Arc<Files>, String), BuildError> {
    let driver = context.function().map(|_| context.driver(&[])).transpose()?;
    let driver = driver.map(|text| format!("package {DRIVER_PACKAGE}; import gradewright.Student; {text}"));
    let driver_class = driver.as_deref().and_then(|text| layout::declared(text).1).unwrap_or("Driver");
    let ours =
        compiler::ours(context, driver.as_deref().map(|text| (format!("ours/{driver_class}.java"), text)))?;
    Ok((ours, driver_class.to_owned()))
}

/// Whether the function, or an overload of it, takes as many arguments as the driver passes.
pub fn has_the_parameters(context: &BuildContext, function: &Function) -> bool {
    let overloads = context.program.outline.functions.iter();
    let mut overloads =
        overloads.filter(|other| other.name == function.name && other.owner == function.owner);
    overloads.any(|overload| signature::fits(context.task, Language::Java, overload))
}
