//! Matlab.

mod live_script;

pub use live_script::live_script_code;

pub struct Matlab;

// SKELETON
impl super::Adapter for Matlab {
    fn locate(&self) -> Result<super::Toolchain, super::Missing> {
        Err(super::Missing { language: crate::model::Language::Matlab, install: String::new() })
    }
    fn time_factor(&self) -> f64 {
        1.0
    }
    fn build(&self, _: &mut super::Site) -> Result<Box<dyn super::Built>, super::Unfit> {
        todo!()
    }
}
