//! C and C++, compiled by GCC or Clang without optimisation, as a student's own command would.

mod build;
mod compiler;
mod descriptors;
mod dialects;
mod directives;
mod driver;
mod errors;
mod harness;
mod line_table;
mod locate;
mod objects;
mod precompiled;
mod scope;
mod sources;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use super::{Adapter, BuildContext, BuildError, Built, Toolchain};
use crate::model::Language;

pub enum Native {
    C,
    Cpp,
}

pub use Native::{C, Cpp};

impl Adapter for Native {
    fn locate(&self) -> Option<Toolchain> {
        match self {
            C => locate::locate(Language::C, &["gcc", "clang", "cc"]),
            Cpp => locate::locate(Language::Cpp, &["g++", "clang++", "c++"]),
        }
    }

    fn time_factor(&self) -> f64 {
        1.0
    }

    fn uses_shared_cache(&self) -> bool {
        matches!(self, Cpp)
    }

    fn build(&self, context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
        build::build(context)
    }
}
