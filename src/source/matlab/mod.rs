//! MATLAB and Octave as text: the one lexer, and Octave's syntax rewritten for the MATLAB grammar.

pub(super) mod octave;
pub mod tokens;
