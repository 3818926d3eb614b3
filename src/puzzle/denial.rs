//! Telling that a line says "there is none".
