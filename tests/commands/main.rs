//! The commands, as students, instructors and authors use them.

#[path = "../support/mod.rs"]
mod support;

mod authoring;
mod checking;
mod corpus;
mod grading;
mod manual;
mod regrading;
mod settings;
mod sharding;
mod solving;
mod stored;
mod verifying;
mod week;
