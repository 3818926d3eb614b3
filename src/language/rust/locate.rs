//! Finds rustc and its linker.

use std::path::{Path, PathBuf};

use crate::language::Toolchain;
use crate::language::toolchain::{installation, on_path, real_path};

pub fn locate() -> Option<Toolchain> {
    let rustc = on_path(&["rustc"])?;
    let mut toolchain = Toolchain::at(&rustc, &["--version"]);
    toolchain.readable.extend(linker().iter().flat_map(|linker| installation(linker)));
    Some(toolchain)
}

fn linker() -> Option<PathBuf> {
    on_path(&["cc", "gcc", "clang"]).filter(|_| cfg!(unix)).map(|linker| real_path(&linker))
}

/// Where `cc` is not on the sandbox's own `PATH`, rustc must be told of it. Elsewhere it is not, since it
/// would then give up the quicker linker that it brings.
pub fn linker_to_name() -> Option<PathBuf> {
    linker().filter(|linker| *linker != real_path(Path::new("/usr/bin/cc")))
}
