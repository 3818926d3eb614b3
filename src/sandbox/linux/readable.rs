//! Which of the machine's files a command may read: the system's and the toolchain's, less the hidden ones.
//!
//! If `/opt/tools` is readable and `/opt/tools/course` is hidden, the result lists every other entry of
//! `/opt/tools`. Symbolic links on the way are noted, so that level `full` can make them again in its own
//! root.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::protocol::Setup;

/// Not all of `/usr`: people keep their own work in `/usr/src` and their settings in `/usr/local/etc`.
const PREFIXES: [&str; 3] = ["/", "/usr", "/usr/local"];
const UNDER_A_PREFIX: [&str; 7] = ["bin", "sbin", "lib", "lib64", "libexec", "include", "share"];
const SYSTEM: [&str; 11] = [
    "/nix/store",
    "/gnu/store",
    "/usr/x86_64-linux-gnu",
    "/usr/aarch64-linux-gnu",
    "/etc/alternatives",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/octaverc",
    "/etc/crypto-policies",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
];
/// Folders in `/etc` that a runtime's own files link to, by how their names start.
const IN_ETC: [&str; 4] = ["java", "python", "ld-musl", "ld.so.conf"];
const MAX_LINKS: usize = 40;

pub const READABLE_DEVICES: [&str; 3] = ["/dev/zero", "/dev/random", "/dev/urandom"];
pub const NULL_DEVICE: &str = "/dev/null";

#[derive(Default)]
pub struct ReadablePaths {
    /// Real paths, none inside another, with nothing hidden inside any.
    pub paths: Vec<PathBuf>,
    /// The links on the way to them, and where each points.
    pub links: BTreeMap<PathBuf, PathBuf>,
}

impl ReadablePaths {
    pub fn of(setup: &Setup) -> Self {
        let real = |path: &Path| Self::default().follow(path);
        let home = setup.home.as_ref().map(|home| real(home.as_ref()));
        // The temporary folder holds other submissions' sandboxes.
        let hidden = setup.hidden.iter().chain([&setup.temporary]).map(|path| real(path.as_ref()));
        let hidden: Vec<PathBuf> = hidden.chain(home).collect();

        let mut readable = Self::default();
        let wanted = system().chain(setup.readable.iter().map(PathBuf::from)).filter(|path| path.exists());
        let wanted: BTreeSet<PathBuf> = wanted.map(|path| readable.follow(&path)).collect();
        for path in wanted.iter().filter(|path| path.parent().is_some()) {
            if !readable.contains(path) {
                readable.add_except_hidden(path, &hidden);
            }
        }
        let links = std::mem::take(&mut readable.links);
        readable.links = links.into_iter().filter(|(link, _)| !readable.contains(link)).collect();
        readable
    }

    fn contains(&self, path: &Path) -> bool {
        self.paths.iter().any(|paths| path.starts_with(paths))
    }

    /// Landlock cannot take back part of a folder, so a folder with a hidden part is added entry by entry.
    fn add_except_hidden(&mut self, path: &Path, hidden: &[PathBuf]) {
        if !hidden.iter().any(|secret| secret.starts_with(path)) {
            self.paths.push(path.to_owned());
        } else if !hidden.iter().any(|secret| secret == path) {
            for entry in fs::read_dir(path).into_iter().flatten().flatten() {
                match fs::read_link(entry.path()) {
                    Ok(target) => drop(self.links.insert(entry.path(), target)),
                    Err(_) => self.add_except_hidden(&entry.path(), hidden),
                }
            }
        }
    }

    /// The real path, noting each link on the way. The path need not exist yet.
    fn follow(&mut self, path: &Path) -> PathBuf {
        let mut real = PathBuf::new();
        self.step(&mut real, &std::path::absolute(path).unwrap_or_else(|_| path.to_owned()), &mut 0);
        real
    }

    fn step(&mut self, real: &mut PathBuf, path: &Path, links: &mut usize) {
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => drop(real.pop()),
                Component::RootDir | Component::Prefix(_) => real.push(part),
                Component::Normal(name) => {
                    real.push(name);
                    if *links < MAX_LINKS
                        && let Ok(target) = fs::read_link(&real)
                    {
                        *links += 1;
                        self.links.insert(real.clone(), target.clone());
                        real.pop();
                        self.step(real, &target, links);
                    }
                }
            }
        }
    }
}

fn system() -> impl Iterator<Item = PathBuf> {
    let settings = fs::read_dir("/etc").into_iter().flatten().flatten().filter(|entry| {
        let name = entry.file_name();
        IN_ETC.iter().any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
    });
    let usual =
        PREFIXES.into_iter().flat_map(|prefix| UNDER_A_PREFIX.map(|name| Path::new(prefix).join(name)));
    usual.chain(SYSTEM.map(PathBuf::from)).chain(settings.map(|entry| entry.path()))
}
