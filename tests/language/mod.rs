//! Each language, as students write it.

mod c_build;
mod c_harness;
mod harness;
mod java;
mod javascript;
mod matlab;
mod native;
mod python;
mod rust;
mod toolchains;
