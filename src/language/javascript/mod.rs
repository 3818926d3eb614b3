//! JavaScript, run by node: cold as it is, and warm in a new context for each case.

mod build;
mod errors;
mod harness;
mod locate;
mod rewrite;
mod state;
#[cfg(test)]
mod tests;

use super::{Adapter, BuildContext, BuildError, Built, Toolchain};

pub struct JavaScript;

impl Adapter for JavaScript {
    fn locate(&self) -> Option<Toolchain> {
        locate::locate()
    }

    fn time_factor(&self) -> f64 {
        1.5
    }

    fn build(&self, context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
        build::build(context)
    }
}
