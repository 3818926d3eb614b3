//! The four puzzles, with real programs.

mod mistakes;
