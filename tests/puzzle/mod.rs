//! The four puzzles, with real programs.

mod final_answer;
mod mistakes;
mod wordings;
