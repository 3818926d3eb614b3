//! Finds GNU Octave.

use crate::language::Toolchain;
use crate::language::toolchain::on_path;

pub fn locate() -> Option<Toolchain> {
    let octave = on_path(&["octave-cli", "octave"])?;
    Some(Toolchain::at(&octave, &["--version"]))
}
