//! Rust.

pub struct Rust;

// SKELETON
impl super::Adapter for Rust {
    fn locate(&self) -> Result<super::Toolchain, super::Missing> {
        Err(super::Missing { language: crate::model::Language::Rust, install: String::new() })
    }
    fn time_factor(&self) -> f64 {
        1.0
    }
    fn build(&self, _: &mut super::Site) -> Result<Box<dyn super::Built>, super::Unfit> {
        todo!()
    }
}
