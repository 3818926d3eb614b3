//! Each language, as students write it.

mod java;
mod javascript;
mod matlab;
mod native;
mod python;
mod toolchains;
