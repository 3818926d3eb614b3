//! What a toolchain from outside the system's folders needs from the user's environment.
//!
//! `module load Python` puts the interpreter on `PATH`, and the libraries that it needs, which lie in other
//! installations, on `LD_LIBRARY_PATH`. The sandbox drops every variable and closes every folder, so these
//! are passed on and opened. The system's own toolchains need none, and get none.

use std::path::{Path, PathBuf};

use object::read::elf::ElfFile64;
use object::{Endianness, ReadCache, elf};

use super::Toolchain;

pub const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

/// A path through one of these belongs to an installation, and not to a course or a person.
const INSTALLED: [&str; 5] = ["lib", "lib64", "libexec", "include", "site-packages"];

impl Toolchain {
    pub(in crate::language) fn is_from_the_system(&self) -> bool {
        ["/usr/bin", "/usr/lib", "/bin"].iter().any(|folder| self.program.starts_with(folder))
    }

    /// Passes on the folders that the user's `variable` lists, as far as they are parts of installations.
    pub(in crate::language) fn inherit(&mut self, variable: &str) {
        let Some(list) = std::env::var_os(variable).filter(|_| !self.is_from_the_system()) else { return };
        for folder in std::env::split_paths(&list) {
            if self.open(&folder) {
                self.add_to(variable, &folder);
            }
        }
    }

    /// Adds a folder to the end of the list in `variable`.
    pub(in crate::language) fn add_to(&mut self, variable: &str, folder: &Path) {
        let folder = folder.display();
        match self.env.iter_mut().find(|(name, _)| name == variable) {
            Some((_, list)) => *list += &format!("{}{folder}", if cfg!(windows) { ';' } else { ':' }),
            None => self.env.push((variable.to_owned(), folder.to_string())),
        }
    }

    /// Opens the folders in which the loader looks for the program's libraries.
    pub(super) fn open_libraries(&mut self) {
        self.inherit(LIBRARY_PATH);
        if !self.is_from_the_system() {
            for folder in linked_folders(&self.program).unwrap_or_default() {
                self.open(&folder);
            }
        }
    }

    /// Makes an installation's folder readable. Of any other folder, only the shared libraries are.
    fn open(&mut self, folder: &Path) -> bool {
        // A relative entry could name a folder of submissions.
        if !folder.is_absolute() || !folder.is_dir() {
            return false;
        }
        let mut last_parts = folder.iter().rev().take(3);
        let found: Vec<PathBuf> = if last_parts.any(|part| INSTALLED.iter().any(|name| part == *name)) {
            vec![folder.to_owned()]
        } else {
            let files = std::fs::read_dir(folder).into_iter().flatten().flatten();
            let is_library = |name: &str| name.ends_with(".so") || name.contains(".so.");
            files.filter(|file| is_library(&file.file_name().to_string_lossy())).map(|it| it.path()).collect()
        };
        self.readable.extend_from_slice(&found);
        !found.is_empty()
    }
}

/// The library folders that are written into a program, as Spack and EasyBuild do.
fn linked_folders(program: &Path) -> Option<Vec<PathBuf>> {
    let bytes = ReadCache::new(std::fs::File::open(program).ok()?);
    let file = ElfFile64::<Endianness, _>::parse(&bytes).ok()?;
    let table = file.elf_dynamic_table().ok()?;
    let mut folders = Vec::new();
    for entry in table.iter().filter(|entry| [elf::DT_RPATH, elf::DT_RUNPATH].contains(&entry.tag)) {
        folders.extend(str::from_utf8(table.string(entry).ok()?).ok()?.split(':').map(PathBuf::from));
    }
    Some(folders)
}
