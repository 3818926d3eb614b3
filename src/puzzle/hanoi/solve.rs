//! The reference solution, and how long it takes.

use std::io::{self, Write};

use num_bigint::BigUint;

/// `solve` prints the moves for at most this many disks: a billion lines.
pub const MOST_PRINTED: u64 = 30;

/// Writes `line(disk, from, to)` for each move of the shortest solution.
pub fn write_moves(
    disks: u64,
    line: impl Fn(u64, usize, usize) -> String,
    out: &mut dyn Write,
) -> io::Result<()> {
    if disks > MOST_PRINTED {
        return Err(io::Error::other(format!("too many moves to print; use at most {MOST_PRINTED} disks")));
    }
    let lines_for = |disk| [0, 1, 2].map(|from| [0, 1, 2].map(|to| line(disk, from, to) + "\n"));
    let lines: Vec<[[String; 3]; 3]> = (1..=disks).map(lines_for).collect();
    move_tower(disks, [0, 1, 2], &mut |disk, from, to| {
        out.write_all(lines[disk as usize - 1][from][to].as_bytes())
    })
}

/// Calls `step(disk, from, to)` for each move that takes a tower of `disks` from one peg to another.
pub fn move_tower(
    disks: u64,
    [from, spare, to]: [usize; 3],
    step: &mut impl FnMut(u64, usize, usize) -> io::Result<()>,
) -> io::Result<()> {
    if disks == 0 {
        return Ok(());
    }
    move_tower(disks - 1, [from, to, spare], step)?;
    step(disks, from, to)?;
    move_tower(disks - 1, [spare, from, to], step)
}

/// How many moves a tower needs, and how long they take at one a second and at 2²⁰ a second.
pub fn effort(disks: u64) -> String {
    let moves = match disks {
        1 => "1 disk takes 1 move".to_owned(),
        ..=MOST_COUNTED => format!("{disks} disks take {} moves", (BigUint::from(1_u8) << disks) - 1_u8),
        _ => format!(
            "{disks} disks take 2^{disks} - 1 moves, about {}",
            power_of_ten(disks as f64 * 2f64.log10())
        ),
    };
    format!(
        "{moves}.\nAt one move a second: {}.\nAt 2^20 moves a second: {}.\n",
        time(disks, 0),
        time(disks, 20)
    )
}

/// The exact count for more disks than this would fill many screens.
const MOST_COUNTED: u64 = 100_000;

/// How long the moves take at 2^`speed` a second.
fn time(disks: u64, speed: i32) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    const UNITS: [(f64, &str); 8] = [
        (1e12 * YEAR, "trillion years"),
        (1e9 * YEAR, "billion years"),
        (1e6 * YEAR, "million years"),
        (YEAR, "years"),
        (86_400.0, "days"),
        (3_600.0, "hours"),
        (60.0, "minutes"),
        (1.0, "seconds"),
    ];
    let seconds = ((disks as f64).exp2() - 1.0) / 2f64.powi(speed);
    if seconds >= 1e15 * YEAR {
        let exponent = (disks as f64 - f64::from(speed)) * 2f64.log10() - YEAR.log10();
        return format!("about {} years", power_of_ten(exponent));
    }
    match UNITS.iter().find(|(length, _)| seconds >= *length) {
        None => "under a second".to_owned(),
        Some(_) if seconds < 60.0 => crate::text::count(seconds.round() as usize, "second"),
        Some((length, unit)) => format!("about {:.1} {unit}", seconds / length),
    }
}

fn power_of_ten(exponent: f64) -> String {
    format!("{:.1} × 10^{}", 10f64.powf(exponent.fract()), exponent.trunc())
}
