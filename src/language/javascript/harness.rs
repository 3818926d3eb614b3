//! What calls a bare function: our harness, or the exercise's own driver.

use serde_json::{Map, Value, json};

use super::errors::check;
use crate::language::{BuildContext, BuildError, OURS, REPLY_FILE, REQUEST_FILE};
use crate::model::{Source, path};
use crate::sandbox::SandboxError;

/// Adds the function to the launcher's `job`. Our code goes among the student's modules, and so is loaded
/// afresh with them for each case. `files` are the paths of theirs, the main one first.
pub fn add(context: &BuildContext, files: &[&str], job: &mut Value) -> Result<(), BuildError> {
    let Some(function) = context.function() else { return Ok(()) };
    let ours = |name: &str| context.path(&format!("{OURS}/{name}"));
    let mut modules = vec![("student.js", include_str!("runtime/student.js"))];
    if context.binding().is_some() {
        modules.push(("wire.js", include_str!("runtime/wire.js")));
        modules.push(("harness.js", include_str!("runtime/harness.js")));
        job["caller"] = ours("harness.js").into();
        job["request"] = REQUEST_FILE.into();
        job["reply"] = REPLY_FILE.into();
    } else {
        modules.push(("for_driver.js", include_str!("runtime/for_driver.js")));
        job["caller"] = ours("for_driver.js").into();
        job["driver"] = ours("driver.js").into();
        job["functionPrints"] = context.function_prints().into();
        job["modules"][ours("driver.js")] =
            json!({ "code": context.driver(&[])?, "requires": driver_requires(context, files) });
    }
    let requires = json!({ "./student.js": ours("student.js"), "./wire.js": ours("wire.js") });
    for (name, code) in modules {
        job["modules"][ours(name)] = json!({ "code": code, "requires": requires });
    }
    job["function"] = function.name.as_str().into();
    job["owner"] = function.owner.clone().into();
    job["isMethod"] = function.is_method.into();
    job["isAsync"] = function.is_async.into();
    Ok(())
}

/// A driver that requires a file beside the student's gets the copy that the student's code has.
fn driver_requires(context: &BuildContext, files: &[&str]) -> Map<String, Value> {
    let mut requires = Map::new();
    for file in &files[1..] {
        let Some(name) = file.strip_prefix(path::folder(files[0])) else { continue };
        for name in [name, name.trim_end_matches(".js")] {
            requires.insert(format!("./{name}"), context.path(file).into());
        }
    }
    requires
}

/// A fault in the exercise's driver must cost no student a mark.
pub fn check_driver(context: &mut BuildContext) -> Result<(), BuildError> {
    if context.function().is_none() || context.binding().is_some() {
        return Ok(());
    }
    let driver = Source { path: format!("{OURS}/driver.js"), text: context.driver(&[])? };
    context.put(&driver.path, &driver.text)?;
    check(context, &driver).map_err(|build_error| match build_error {
        BuildError::Broken(_, diagnostic) => {
            SandboxError(format!("the exercise's JavaScript driver is not valid: {}", diagnostic.message))
                .into()
        }
        other => other,
    })
}
