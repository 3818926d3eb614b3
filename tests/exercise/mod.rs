//! Writing and changing exercises.

mod authoring;
mod settings;
