//! Java: one `javac` for many students, one JVM for a submission, and one class loader for a case.

mod build;
mod class_file;
mod compiler;
mod errors;
mod harness;
mod javac;
mod jvm;
mod layout;
mod locate;
mod ours;
mod state;

use super::{Adapter, BuildContext, BuildError, Built, Toolchain};

pub struct Java;

impl Adapter for Java {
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
