//! A class of submissions that misbehave, and the machine that they try to harm. Each attempt is bounded
//! even where nothing stops it, and aims only at what the test made.

pub mod attempts;
pub mod bait;
pub mod course;
pub mod setting;
