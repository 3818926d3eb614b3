//! Finds node.

use crate::language::Toolchain;
use crate::language::toolchain::on_path;

pub fn locate() -> Option<Toolchain> {
    let node = on_path(&["node", "nodejs"])?;
    Some(Toolchain::at(&node, &["--version"]))
}
