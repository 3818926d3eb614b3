//! The commands, as students and instructors use them.

mod check;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod export;
mod grade;
mod handout;
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
mod handout_ci;
mod learning;
mod manual;
mod selfcheck;
mod solve;
mod week;
