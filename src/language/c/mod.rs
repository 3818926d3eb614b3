//! C and C++.

pub struct C;

// SKELETON
impl super::Adapter for C {
    fn locate(&self) -> Result<super::Toolchain, super::Missing> {
        Err(super::Missing { language: crate::model::Language::C, install: String::new() })
    }
    fn time_factor(&self) -> f64 {
        1.0
    }
    fn build(&self, _: &mut super::Site) -> Result<Box<dyn super::Built>, super::Unfit> {
        todo!()
    }
}

pub struct Cpp;

// SKELETON
impl super::Adapter for Cpp {
    fn locate(&self) -> Result<super::Toolchain, super::Missing> {
        Err(super::Missing { language: crate::model::Language::Cpp, install: String::new() })
    }
    fn time_factor(&self) -> f64 {
        1.0
    }
    fn build(&self, _: &mut super::Site) -> Result<Box<dyn super::Built>, super::Unfit> {
        todo!()
    }
}
