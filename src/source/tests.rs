//! The call graph, on each way to recurse and each decoy.
