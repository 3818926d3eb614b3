//! Finds GCC or Clang.

use crate::language::Toolchain;
use crate::language::toolchain::{installation, on_path, real_path};
use crate::model::Language;

pub fn locate(language: Language, names: &[&str]) -> Option<Toolchain> {
    let found = on_path(names)?;
    let mut toolchain = Toolchain::at(&found, &["--version"]);
    // Clang links as C or as C++ by the name that it is called by.
    if language == Language::Cpp && !real_path(&found).to_string_lossy().contains("++") {
        toolchain.readable.extend(installation(&found));
        toolchain.program = found;
    }
    Some(toolchain)
}
