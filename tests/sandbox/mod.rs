//! A class of submissions that misbehave, and the machine that they try to harm. Each attempt is bounded
//! even where nothing stops it, and aims only at what the test made.

mod attempts;
mod bait;
mod escapes;
mod machine;
mod setting;
