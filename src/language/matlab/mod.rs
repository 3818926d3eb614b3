//! MATLAB, run by GNU Octave: one interpreter for a submission, and a fork of it for a case.

mod build;
mod errors;
mod file;
mod harness;
mod layout;
mod library;
mod live_script;
mod locate;
mod rewrite;
mod strings;

pub use live_script::live_script_code;

use super::{Adapter, BuildContext, BuildError, Built, Toolchain};

pub struct Matlab;

impl Adapter for Matlab {
    fn locate(&self) -> Option<Toolchain> {
        locate::locate()
    }

    fn time_factor(&self) -> f64 {
        5.0
    }

    fn build(&self, context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
        build::build(context)
    }
}
