//! Finds rustc, its linker and its shared standard library.

use std::path::{Path, PathBuf};

use crate::language::Toolchain;
use crate::language::toolchain::{LIBRARY_PATH, installation, matching, on_path, real_path};

pub fn locate() -> Option<Toolchain> {
    let rustc = on_path(&["rustc"])?;
    let mut toolchain = Toolchain::at(&rustc, &["--version"]);
    toolchain.readable.extend(linker().iter().flat_map(|linker| installation(linker)));
    if let Some(folder) = shared_library(&toolchain.program) {
        toolchain.add_to(LIBRARY_PATH, &folder);
    }
    Some(toolchain)
}

/// Where `cc` is not on the sandbox's own `PATH`, rustc must be told of it.
pub fn linker() -> Option<PathBuf> {
    on_path(&["cc", "gcc", "clang"]).filter(|_| cfg!(unix)).map(|linker| real_path(&linker))
}

/// The folder of the shared standard library. Linking to it is a quarter quicker than copying from the
/// static one.
pub fn shared_library(rustc: &Path) -> Option<PathBuf> {
    let top = rustc.parent()?.parent().filter(|_| cfg!(target_os = "linux"))?;
    let libraries = matching(top, &format!("lib/rustlib/{}*/lib/libstd-*", std::env::consts::ARCH));
    let shared = libraries.iter().find(|library| library.extension().is_some_and(|ending| ending == "so"))?;
    shared.parent().map(Path::to_owned)
}
