//! Which files and which program a submission is.

mod choosing;
mod inference;
mod notebooks;
