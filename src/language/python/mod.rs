//! Python. One launcher runs the program both cold and, by forking, warm.

mod build;
mod errors;
mod harness;
mod imports;
mod locate;
mod ours;
#[cfg(test)]
mod tests;

use super::{Adapter, BuildContext, BuildError, Built, Toolchain};

pub struct Python;

impl Adapter for Python {
    fn locate(&self) -> Option<Toolchain> {
        locate::locate()
    }

    fn time_factor(&self) -> f64 {
        2.0
    }

    fn build(&self, context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
        build::build(context)
    }
}
