//! Finds a JDK.

use std::path::{Path, PathBuf};

use super::jvm::{LARGE_PAGE_SETTINGS, java_beside};
use crate::language::Toolchain;
use crate::language::toolchain::{LIBRARY_PATH, all_on_path, ask, installation, real_path};

pub fn locate() -> Option<Toolchain> {
    let javac = all_on_path(&["javac"]).find_map(|javac| in_a_jdk(&javac));
    let mut toolchain = Toolchain::at(&javac?, &["-version"]);
    // Linux distributions keep a JDK's settings elsewhere, behind links.
    let home = toolchain.program.ancestors().nth(2).unwrap_or(Path::new("")).to_owned();
    for file in ["conf/net.properties", "jre/lib/net.properties"].map(|file| real_path(&home.join(file))) {
        if file.is_file() && !file.starts_with(&home) {
            toolchain.readable.extend(installation(&file));
        }
    }
    if cfg!(target_os = "linux") {
        // Where `/proc` is closed, the loader cannot find the JDK's libraries from the program's own path.
        toolchain.add_to(LIBRARY_PATH, &home.join("lib"));
        toolchain.readable.extend(LARGE_PAGE_SETTINGS.map(PathBuf::from));
    }
    Some(toolchain)
}

/// The `javac` inside a JDK that this one stands for. macOS and Oracle's installer put stand-ins on `PATH`.
fn in_a_jdk(javac: &Path) -> Option<PathBuf> {
    let javac = real_path(javac);
    let has_home = |javac: &Path| javac.ancestors().nth(2).is_some_and(|home| home.join("lib").is_dir());
    if cfg!(target_os = "macos") && javac.starts_with("/usr/bin") {
        return Some(Path::new(&ask(Path::new("/usr/libexec/java_home"), &[])?).join("bin/javac"));
    }
    (cfg!(windows) || has_home(&javac)).then_some(javac).filter(|javac| java_beside(javac).is_file())
}
