//! The results folder, over several runs and several releases.

mod marking;
mod regrading;
mod sharding;
mod versions;
