//! The results folder, over several runs and several releases.

mod regrading;
mod sharding;
mod versions;
