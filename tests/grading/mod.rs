//! Whole classes and whole exercises get the marks that they should.

mod corpus;
mod doubt;
mod forbidden;
mod hangs;
mod near_misses;
mod recursion;
mod similar;
mod verify;
