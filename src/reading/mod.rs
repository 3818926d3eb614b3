//! Finding the answer in what a program printed. Pure: no files, no processes.
//!
//! `screen` makes text of the bytes, `token` and `transcript` cut it up, and there is one reader for each
//! shape of answer: a `number`, a `sequence`, a `grid`, and a `statement` that there is one or none.
//!
//! No reader is given the right answer. Each goes by position, by labels, and by what the program prints in
//! every case. Of `debug 5` and then `Answer: 6` the answer is 6, whatever it should have been. Where several
//! candidates stand, or the words are not known, a reader says so and a person decides.

pub mod grid;
mod lexicon;
pub mod number;
pub mod screen;
pub mod sequence;
pub mod statement;
mod token;
mod transcript;
mod wordings;

pub use lexicon::Sense;
pub use token::tokens;
pub use transcript::{ConstantLines, Line, Transcript};
pub use wordings::Wordings;
