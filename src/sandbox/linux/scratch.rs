//! The folders of one sandbox, as its helper holds them.

use std::io;
use std::path::{Path, PathBuf};

use rustix::fs::{self, CWD, FileType, Mode};

use super::folder::Folder;
use super::procfs;
use crate::sandbox::{Area, MAX_FILES};

pub const PROGRAM: &str = "program";
pub const WORK: &str = "work";
/// A compiler's `TMPDIR`.
pub const TEMPORARY: &str = "tmp";
pub const REQUESTS: &str = "requests";
pub const REPLIES: &str = "replies";

pub struct Scratch {
    /// As commands see it.
    pub path: PathBuf,
    pub top: Folder,
    pub program: Folder,
    pub work: Folder,
    pub temporary: Folder,
    /// On file systems of its own, which have a size and vanish with the helper.
    pub mounted: bool,
    pub disk_bytes: u64,
}

impl Scratch {
    /// Fills an empty folder.
    pub fn lay_out(path: &Path, disk_bytes: u64) -> io::Result<Self> {
        let top = Folder::open(CWD, path)?;
        for name in [REQUESTS, REPLIES] {
            fs::mknodat(&top, name, FileType::Fifo, Mode::RUSR | Mode::WUSR, 0)?;
        }
        let make = |name| {
            fs::mkdirat(&top, name, Mode::RWXU)?;
            Folder::open(&top, name)
        };
        let (program, work, temporary) = (make(PROGRAM)?, make(WORK)?, make(TEMPORARY)?);
        Ok(Self { path: path.to_owned(), top, program, work, temporary, mounted: false, disk_bytes })
    }

    /// A fresh folder inside `temporary`.
    pub fn within(temporary: &Path, disk_bytes: u64) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix("gradewright-").tempdir_in(temporary.canonicalize()?)?;
        let scratch = Self::lay_out(folder.path(), disk_bytes)?;
        let _ = folder.keep();
        Ok(scratch)
    }

    /// Whether more is written than is allowed, counting files that `processes` deleted but hold open.
    pub fn is_over(&self, area: Area, processes: &[procfs::Pid]) -> bool {
        let folder = if area == Area::Program { &self.top } else { &self.work };
        let allowance = area.allowance(self.disk_bytes);
        if self.mounted {
            return fs::fstatvfs(folder).is_ok_and(|disk| {
                (disk.f_blocks - disk.f_bfree) * disk.f_frsize > allowance
                    || (area == Area::Work && disk.f_files - disk.f_ffree > MAX_FILES)
            });
        }
        let device = fs::fstat(folder).map_or(0, |stat| stat.st_dev);
        folder.bytes().map_or(true, |bytes| bytes + procfs::deleted_bytes(processes, device) > allowance)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        if !self.mounted {
            // An error cannot be reported, since the grader has hung up.
            let _ = self.top.empty().and_then(|()| std::fs::remove_dir(&self.path));
        }
    }
}
