//! The pipeline from files to a record, and the score. Emits events and prints nothing.

mod matching;
