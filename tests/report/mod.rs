//! What is printed and written: the terminal, the pages and the formats for CI.

mod ci_formats;
mod html;
mod terminal;
mod trace;
