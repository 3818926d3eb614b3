//! A program's output as a person at a terminal would read it.
