//! Finds GNU Octave.

use std::path::{Path, PathBuf};

use crate::language::Toolchain;
use crate::language::toolchain::{ask, installation, is_script, on_path};

pub fn locate() -> Option<Toolchain> {
    let mut toolchain = Toolchain::at(&on_path(&["octave-cli", "octave"])?, &["--version"]);
    if toolchain.is_from_the_system() || cfg!(windows) {
        return Some(toolchain);
    }
    if let Some(home) = home(&toolchain.program) {
        toolchain.readable.extend(installation(&home.join("bin/octave-cli")));
        toolchain.add_to("OCTAVE_HOME", &home);
    }
    Some(toolchain)
}

/// Where Octave's own functions lie. One that was moved after it was built, as conda's is, must be told.
fn home(octave: &Path) -> Option<PathBuf> {
    let home = if is_script(octave) {
        PathBuf::from(ask(octave, &["--norc", "--quiet", "--no-history", "--eval", "disp(OCTAVE_HOME)"])?)
    } else {
        octave.ancestors().nth(2)?.to_owned()
    };
    home.join("share/octave").is_dir().then_some(home)
}
