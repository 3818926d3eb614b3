//! Whole classes and whole exercises get the marks that they should.

mod corpus;
mod doubt;
mod verify;
