//! Landlock rules: built once for a submission, and put on each command as it starts.
//!
//! These are the raw system calls, and not the `landlock` crate. One set of rules serves every command, and
//! is enforced in a child that still shares the helper's memory and descriptors. The crate consumes a set
//! when it enforces it, so each command would need a copy to be made and dropped at that delicate point.
#![allow(unsafe_code)]

use std::io;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};
use std::path::Path;

use rustix::fs::{FileType, Mode, OFlags};

use super::checked;

const EXECUTE: u64 = 1;
const WRITE_FILE: u64 = 1 << 1;
pub const READ_FILE: u64 = 1 << 2;
const READ_DIR: u64 = 1 << 3;
const MAKE_DEVICES: u64 = 1 << 6 | 1 << 11;
const TRUNCATE: u64 = 1 << 14;
const FOR_FILES: u64 = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE;

pub const READ: u64 = EXECUTE | READ_FILE | READ_DIR;
/// For a device or a FIFO.
pub const READ_AND_WRITE: u64 = READ_FILE | WRITE_FILE | TRUNCATE;
pub const CHANGE: u64 = !MAKE_DEVICES;

/// The first ABI that keeps signals and abstract sockets inside the sandbox.
pub const SCOPED_ABI: u32 = 6;

/// The version of Landlock that the kernel has, or 0.
pub fn abi() -> u32 {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the kernel reads no memory.
    let version = unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0_usize, 0_usize, ASK_VERSION) };
    version.try_into().unwrap_or(0)
}

/// Denies all that it is not told to allow.
pub struct Rules {
    descriptor: OwnedFd,
    handled: u64,
}

impl Rules {
    pub fn new(abi: u32) -> io::Result<Self> {
        let file_rights = match abi {
            0..=1 => 13,
            2 => 14,
            3..=4 => 15,
            _ => 16,
        };
        let handled = (1 << file_rights) - 1;
        let both_since = |first| if abi >= first { 0b11 } else { 0 };
        // Files; binding and connecting by TCP; abstract sockets and signals.
        let denied: [u64; 3] = [handled, both_since(4), both_since(SCOPED_ABI)];
        // SAFETY: the pointer and size describe `denied`, which is laid out as `landlock_ruleset_attr`.
        let made =
            unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, &denied, size_of_val(&denied), 0) };
        // SAFETY: the call has just opened it, and nothing else owns it.
        Ok(Self { descriptor: unsafe { OwnedFd::from_raw_fd(checked(made)? as i32) }, handled })
    }

    /// A path that we cannot open ourselves stays denied.
    pub fn allow(&self, path: &Path, rights: u64) -> io::Result<()> {
        let Ok(file) = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) else {
            return Ok(());
        };
        let is_folder = FileType::from_raw_mode(rustix::fs::fstat(&file)?.st_mode) == FileType::Directory;
        self.allow_opened(file.as_fd(), if is_folder { rights } else { rights & FOR_FILES })
    }

    pub fn allow_opened(&self, file: BorrowedFd, rights: u64) -> io::Result<()> {
        #[repr(C, packed)]
        struct Beneath(u64, i32);
        const PATH_BENEATH: u32 = 1;
        let (rules, rule) = (self.descriptor.as_raw_fd(), Beneath(rights & self.handled, file.as_raw_fd()));
        // SAFETY: `rule` is laid out as `landlock_path_beneath_attr` and outlives the call.
        checked(unsafe {
            libc::syscall(libc::SYS_landlock_add_rule, rules, PATH_BENEATH, &raw const rule, 0)
        })
        .map(drop)
    }

    /// Restricts this process permanently. Does not allocate.
    pub fn enforce(&self) -> io::Result<()> {
        // SAFETY: takes no pointer.
        checked(unsafe { libc::syscall(libc::SYS_landlock_restrict_self, self.descriptor.as_raw_fd(), 0) })
            .map(drop)
    }
}
