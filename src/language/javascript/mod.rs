//! JavaScript.

pub struct JavaScript;

// SKELETON
impl super::Adapter for JavaScript {
    fn locate(&self) -> Result<super::Toolchain, super::Missing> {
        Err(super::Missing { language: crate::model::Language::JavaScript, install: String::new() })
    }
    fn time_factor(&self) -> f64 {
        1.0
    }
    fn build(&self, _: &mut super::Site) -> Result<Box<dyn super::Built>, super::Unfit> {
        todo!()
    }
}
