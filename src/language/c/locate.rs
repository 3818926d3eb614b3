//! Finds GCC or Clang.

use crate::language::Toolchain;
use crate::language::toolchain::{LIBRARY_PATH, installation, on_path, real_path};
use crate::model::Language;

pub fn locate(language: Language, names: &[&str]) -> Option<Toolchain> {
    let found = on_path(names)?;
    let mut toolchain = Toolchain::at(&found, &["--version"]);
    // Clang links as C or as C++ by the name that it is called by.
    if language == Language::Cpp && !real_path(&found).to_string_lossy().contains("++") {
        toolchain.readable.extend(installation(&found));
        toolchain.program = found;
    }
    if !toolchain.is_from_the_system() {
        add_its_parts(&mut toolchain);
    }
    Some(toolchain)
}

/// What a compiler from `module load`, or one built by hand, keeps outside the system's folders.
fn add_its_parts(toolchain: &mut Toolchain) {
    for variable in ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"] {
        toolchain.inherit(variable);
    }
    // The system's assembler and linker may be too old for it.
    let linker = on_path(&["ld"]).filter(|linker| !real_path(linker).starts_with("/usr/bin"));
    if let Some((linker, folder)) = linker.as_ref().and_then(|linker| Some((linker, linker.parent()?))) {
        toolchain.readable.extend(installation(linker));
        toolchain.add_to("COMPILER_PATH", folder);
    }
    // What it builds needs its own C++ library, which is newer than the system's.
    let libraries = toolchain.program.ancestors().nth(2).map(|top| top.join("lib64"));
    if let Some(folder) = libraries.filter(|folder| folder.join("libstdc++.so.6").is_file()) {
        toolchain.add_to(LIBRARY_PATH, &folder);
    }
}
