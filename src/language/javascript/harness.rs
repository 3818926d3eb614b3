//! Joins a bare function to the exercise's driver.

use super::errors::check;
use crate::language::{BuildContext, BuildError, OURS};
use crate::model::Source;
use crate::sandbox::SandboxError;

/// A fault in the exercise's driver must cost no student a mark.
pub fn check_driver(context: &mut BuildContext) -> Result<(), BuildError> {
    if context.function().is_none() {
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
