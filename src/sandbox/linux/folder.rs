//! A folder that a submission can change, even while we are in it. Every step goes by descriptor and
//! follows no link.

use std::ffi::{CStr, CString};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use rustix::fs::{self, AtFlags, Dir, FileType, Mode, OFlags};
use rustix::io::Errno;
use rustix::path::Arg;

use crate::sandbox::{BUILD_BYTES, MAX_FILES};

const MAX_DEPTH: usize = 64;
const SAFE_FLAGS: OFlags = OFlags::NOFOLLOW.union(OFlags::NONBLOCK).union(OFlags::CLOEXEC);

pub struct Folder(OwnedFd);

impl From<OwnedFd> for Folder {
    fn from(descriptor: OwnedFd) -> Self {
        Self(descriptor)
    }
}

impl AsFd for Folder {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

/// Called with a plain file's folder, its name, its path and its metadata.
type Visitor<'a> = dyn FnMut(&Folder, &CStr, &str, &fs::Stat) -> io::Result<()> + 'a;

impl Folder {
    pub fn open(parent: impl AsFd, name: impl Arg) -> io::Result<Self> {
        Ok(Self(fs::openat(parent, name, OFlags::DIRECTORY | SAFE_FLAGS, Mode::empty())?))
    }

    fn names(&self) -> io::Result<Vec<CString>> {
        let mut names = Vec::new();
        for entry in Dir::new(Self::open(self, c".")?.0)? {
            names.push(entry?.file_name().to_owned());
        }
        names.retain(|name| ![c".", c".."].contains(&name.as_c_str()));
        Ok(names)
    }

    pub fn put(&self, folders: &[&str], name: &str, bytes: &[u8]) -> io::Result<()> {
        if let [first, rest @ ..] = folders {
            ignore_error(Errno::EXIST, fs::mkdirat(self, *first, Mode::RWXU))?;
            return Self::open(self, *first)?.put(rest, name, bytes);
        }
        ignore_error(Errno::NOENT, fs::unlinkat(self, name, AtFlags::empty()))?;
        let flags = OFlags::WRONLY | OFlags::CREATE | OFlags::EXCL | SAFE_FLAGS;
        File::from(fs::openat(self, name, flags, Mode::RWXU)?).write_all(bytes)
    }

    pub fn take(&self, names: &[&str]) -> io::Result<Vec<(String, Vec<u8>)>> {
        let (mut files, mut room) = (Vec::new(), BUILD_BYTES);
        self.walk(names, "", &mut 0, &mut |folder, name, path, _| {
            let Some(file) = folder.plain_file(name) else { return Ok(()) };
            let mut bytes = Vec::new();
            let length = file.take(room + 1).read_to_end(&mut bytes)?;
            room = room.checked_sub(length as u64).ok_or(io::ErrorKind::FileTooLarge)?;
            files.push((path.to_owned(), bytes));
            Ok(())
        })?;
        Ok(files)
    }

    fn plain_file(&self, name: &CStr) -> Option<File> {
        let file = File::from(fs::openat(self, name, SAFE_FLAGS, Mode::empty()).ok()?);
        file.metadata().ok()?.is_file().then_some(file)
    }

    /// The space that its files take. An error if they are too many, too deep or unreadable.
    pub fn bytes(&self) -> io::Result<u64> {
        let mut total = 0;
        self.walk(&[], "", &mut 0, &mut |_, _, _, stat| {
            total += stat.st_blocks as u64 * 512;
            Ok(())
        })?;
        Ok(total)
    }

    /// Does what a linker's `chmod` would have done, which the sandbox ignores.
    pub fn make_runnable(&self) -> io::Result<()> {
        self.walk(&[], "", &mut 0, &mut |folder, name, _, stat| {
            if stat.st_mode & Mode::XUSR.bits() == 0
                && let Some(file) = folder.plain_file(name)
            {
                fs::fchmod(file, Mode::RWXU)?;
            }
            Ok(())
        })
    }

    /// Visits the plain files at or under the path `only`.
    fn walk(&self, only: &[&str], above: &str, seen: &mut u64, visit: &mut Visitor) -> io::Result<()> {
        let (names, rest) = match only {
            [first, rest @ ..] => (vec![CString::new(*first)?], rest),
            [] => (self.names()?, only),
        };
        *seen += names.len() as u64;
        if *seen > MAX_FILES || above.matches('/').count() > MAX_DEPTH {
            return Err(io::Error::other("there are too many files and folders"));
        }
        for name in names {
            let stat = match fs::statat(self, &name, AtFlags::SYMLINK_NOFOLLOW) {
                Err(Errno::NOENT) => continue,
                stat => stat?,
            };
            let path = format!("{above}{}", name.to_string_lossy());
            match FileType::from_raw_mode(stat.st_mode) {
                FileType::RegularFile if rest.is_empty() => visit(self, &name, &path, &stat)?,
                FileType::Directory => {
                    let inner = Self::open(self, &name);
                    match inner.and_then(|inner| inner.walk(rest, &format!("{path}/"), seen, visit)) {
                        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                        walked => walked?,
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Inner folders are moved up before they are removed, so that deep nesting needs no more stack or
    /// descriptors.
    pub fn empty(&self) -> io::Result<()> {
        let (mut left, mut moved) = (self.names()?, 0_u64);
        while let Some(name) = left.pop() {
            let Some(inner) = self.remove_or_unlock(&name)? else { continue };
            for child in inner.names()? {
                if inner.remove_or_unlock(&child)?.is_some() {
                    moved += 1;
                    let fresh = CString::new(format!("{moved}-{:x}", getrandom::u64().unwrap_or_default()))?;
                    fs::renameat(&inner, &child, self, &fresh)?;
                    left.push(fresh);
                }
            }
            fs::unlinkat(self, &name, AtFlags::REMOVEDIR)?;
        }
        Ok(())
    }

    /// Removes anything but a folder, which it opens, whatever mode that was made with.
    fn remove_or_unlock(&self, name: &CStr) -> io::Result<Option<Self>> {
        match fs::unlinkat(self, name, AtFlags::empty()) {
            Err(Errno::ISDIR) => {}
            removed => return ignore_error(Errno::NOENT, removed).map(|()| None),
        }
        let inner = fs::openat(self, name, OFlags::PATH | OFlags::DIRECTORY | SAFE_FLAGS, Mode::empty())?;
        fs::chmod(format!("/proc/self/fd/{}", inner.as_raw_fd()), Mode::RWXU)?;
        Self::open(inner, c".").map(Some)
    }
}

fn ignore_error(harmless: Errno, result: rustix::io::Result<()>) -> io::Result<()> {
    if result == Err(harmless) { Ok(()) } else { Ok(result?) }
}
