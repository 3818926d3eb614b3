//! A scratch folder, reached by path. Nothing runs in it while we do.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use crate::sandbox::MAX_FILES;

pub struct Folder(PathBuf);

impl Folder {
    pub fn make(path: PathBuf) -> io::Result<Self> {
        fs::create_dir(&path).map(|()| Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn put(&self, folders: &[&str], name: &str, bytes: &[u8]) -> io::Result<()> {
        let folder = self.0.join(PathBuf::from_iter(folders));
        fs::create_dir_all(&folder)?;
        let path = folder.join(name);
        if path.is_symlink() {
            fs::remove_file(&path)?;
        }
        fs::write(path, bytes)
    }

    pub fn take(&self, names: &[&str]) -> io::Result<Vec<(String, Vec<u8>)>> {
        let is_wanted = |path: &str| path.split('/').take(names.len()).eq(names.iter().copied());
        let files = self.files()?.into_iter().filter(|(path, _)| is_wanted(path));
        files.map(|(path, _)| fs::read(self.0.join(&path)).map(|bytes| (path, bytes))).collect()
    }

    pub fn holds_more_than(&self, bytes: u64) -> bool {
        self.files().map_or(true, |files| files.iter().map(|(_, length)| length).sum::<u64>() > bytes)
    }

    /// Each plain file's path and length. An error if there are too many.
    fn files(&self) -> io::Result<Vec<(String, u64)>> {
        let (mut files, mut folders, mut seen) = (Vec::new(), vec![String::new()], 0);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(self.0.join(&folder)).into_iter().flatten().flatten() {
                seen += 1;
                if seen > MAX_FILES {
                    return Err(io::Error::other("there are too many files and folders"));
                }
                let path = format!("{folder}{}", entry.file_name().to_string_lossy());
                match fs::symlink_metadata(entry.path()) {
                    Ok(metadata) if metadata.is_dir() => folders.push(path + "/"),
                    Ok(metadata) if metadata.is_file() => files.push((path, metadata.len())),
                    _ => {}
                }
            }
        }
        Ok(files)
    }

    pub fn empty(&self) -> io::Result<()> {
        let attempt = || {
            fs::read_dir(&self.0)?.try_for_each(|entry| {
                let path = entry?.path();
                fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))
            })
        };
        // On Windows a virus scanner, or a process that is still dying, holds a file for a moment.
        for _ in 0..40 {
            if attempt().is_ok() {
                return Ok(());
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        attempt()
    }
}
