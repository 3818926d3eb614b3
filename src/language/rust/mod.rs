//! Rust, compiled by rustc itself without optimisation, as `cargo run` would.

mod build;
mod driver;
mod errors;
mod harness;
mod locate;
mod manifest;
mod ours;
mod own_types;
mod sources;
#[cfg(all(test, target_os = "linux"))]
mod tests;

use super::{Adapter, BuildContext, BuildError, Built, Toolchain};

pub struct Rust;

impl Adapter for Rust {
    fn locate(&self) -> Option<Toolchain> {
        locate::locate()
    }

    fn time_factor(&self) -> f64 {
        // Unoptimised Rust is several times slower than unoptimised C.
        2.0
    }

    fn build(&self, context: &mut BuildContext) -> Result<Box<dyn Built>, BuildError> {
        build::build(context)
    }
}
