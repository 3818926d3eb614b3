//! The reference solution, and how long it takes.

use std::io;

/// `solve` prints the moves for at most this many disks: a billion lines.
pub const MOST_PRINTED: u64 = 30;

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
        ..=MOST_COUNTED => format!("{disks} disks take {} moves", moves_in_decimal(disks)),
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

fn moves_in_decimal(disks: u64) -> String {
    const BASE: u64 = 1_000_000_000;
    // Nine digits at a time, the lowest first.
    let mut groups = vec![1];
    for done in (0..disks).step_by(29) {
        let mut carry = 0;
        for group in &mut groups {
            let value = (*group << (disks - done).min(29)) + carry;
            (*group, carry) = (value % BASE, value / BASE);
        }
        groups.extend((carry > 0).then_some(carry));
    }
    // A power of two never ends in 0, so nothing is borrowed.
    groups[0] -= 1;
    let highest = groups.pop().unwrap_or(0).to_string();
    groups.iter().rev().fold(highest, |digits, group| digits + &format!("{group:09}"))
}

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
