//! Finds node.

use std::path::PathBuf;

use crate::language::Toolchain;
use crate::language::toolchain::{ask, is_script, on_path};

pub fn locate() -> Option<Toolchain> {
    let mut node = on_path(&["node", "nodejs"])?;
    // A script starts a node that lies elsewhere, in a folder that the sandbox would keep closed.
    if is_script(&node) {
        let real = ask(&node, &["-p", "process.execPath"]).map(PathBuf::from);
        node = real.filter(|real| real.is_file()).unwrap_or(node);
    }
    Some(Toolchain::at(&node, &["--version"]))
}
