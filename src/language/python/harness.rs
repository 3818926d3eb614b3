//! Joins a bare function to the exercise's driver.

use crate::language::{BuildContext, BuildError, OURS};

pub fn put(context: &mut BuildContext) -> Result<(), BuildError> {
    if context.function().is_some() {
        context.put(&format!("{OURS}/grader_function.py"), include_str!("runtime/grader_function.py"))?;
        context.put(&format!("{OURS}/driver.py"), context.driver(&[])?)?;
    }
    Ok(())
}
