//! Text from outside: decoding it, making it safe to show, and small helpers for messages.

mod decode;
mod display;

pub use decode::{decode, decode_output, encoding_of};
pub use display::{clip, count, excerpt, list, marks, nearest, quoted, symbol_for, unknown, visible};
