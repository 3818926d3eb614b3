//! A case is a number of disks, and the pegs are numbered.

use crate::text::{clip, visible};

pub const FIRST: u8 = 0;
pub const SPARE: u8 = 1;
pub const LAST: u8 = 2;
/// A name that is none of the three pegs'.
pub const NO_PEG: u8 = 3;

/// No output can hold the moves for this many disks, so a taller tower is played as one this tall.
pub const TALLEST: u32 = 63;

/// The number of disks in a stored input.
pub fn height(input: &str) -> u32 {
    input.trim().parse().unwrap_or(TALLEST).clamp(1, TALLEST)
}

/// The stored form.
pub fn write(disks: impl Into<u64>) -> String {
    format!("{}\n", disks.into())
}

/// Reads a number of disks as people save it.
pub fn parse(input: &str) -> Result<u64, String> {
    let typed = input.trim_matches(|c: char| c.is_whitespace() || ",;\"".contains(c));
    match typed.parse() {
        Ok(disks @ 1..) => Ok(disks),
        _ if typed.is_empty() => Err("it is empty; write the number of disks, 1 or more".to_owned()),
        _ => {
            let typed = visible(&clip(&typed.replace('\n', " "), 30));
            Err(format!("\"{typed}\" is not a number of disks; write one whole number, 1 or more"))
        }
    }
}
