//! Level `full`: a private root, process table and network for the helper and all that it starts.
#![allow(unsafe_code)]

use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, FileType, Mode, OFlags};
use rustix::mount::{self, MountFlags, MountPropagationFlags, UnmountFlags};
use rustix::process::{self, WaitOptions};

use super::checked;
use super::folder::Folder;
use super::readable::{NULL_DEVICE, READABLE_DEVICES, ReadablePaths};
use super::scratch::{self, Scratch};
use crate::sandbox::{Area, MAX_FILES, Result, Trying};

/// Where the new root is put together. Any folder that is sure to exist would do.
const STAGE: &str = "/dev";
/// Where commands see the scratch folders.
const TOP: &str = "/box";
/// Not 0, so that starting a program drops the helper's capabilities.
const INNER_ID: u32 = 1000;
/// Room past the limit, so that going over it can be told from reaching it.
const SLACK_BYTES: u64 = 64 << 10;
const DEVICE_LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

/// Returns in a new process, the first of its namespace. When that one ends, the kernel ends all the others.
pub fn enter(readable: &ReadablePaths, disk_bytes: u64) -> Result<Scratch> {
    unshare().trying("make a user namespace")?;
    continue_in_child().trying("start a process in its namespace")?;
    build_root(readable, disk_bytes).trying("mount folders in a user namespace")
}

fn unshare() -> io::Result<()> {
    let (user, group) = (process::geteuid().as_raw(), process::getegid().as_raw());
    let others = libc::CLONE_NEWNS | libc::CLONE_NEWPID | libc::CLONE_NEWNET | libc::CLONE_NEWIPC;
    // SAFETY: takes no pointer, and leaves the descriptor table alone.
    checked(unsafe { libc::unshare(libc::CLONE_NEWUSER | others) })?;
    fs::write("/proc/self/setgroups", "deny")?;
    fs::write("/proc/self/uid_map", format!("{INNER_ID} {user} 1"))?;
    fs::write("/proc/self/gid_map", format!("{INNER_ID} {group} 1"))
}

fn continue_in_child() -> io::Result<()> {
    // SAFETY: the helper has one thread, so the copy holds no lock.
    if checked(unsafe { libc::fork() })? == 0 {
        return Ok(());
    }
    let waited = rustix::io::retry_on_intr(|| process::wait(WaitOptions::empty()));
    std::process::exit(waited.is_err().into())
}

fn build_root(readable: &ReadablePaths, disk_bytes: u64) -> io::Result<Scratch> {
    mount::mount_change("/", MountPropagationFlags::PRIVATE | MountPropagationFlags::REC)?;
    // Opened first, since the mount on `STAGE` hides some of them.
    let devices = READABLE_DEVICES.iter().chain([&NULL_DEVICE]).map(Path::new);
    let open =
        |path| Some((path, rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()).ok()?));
    let sources: Vec<_> =
        readable.paths.iter().map(PathBuf::as_path).chain(devices).filter_map(open).collect();

    let stage = Path::new(STAGE);
    let files = 2 * MAX_FILES + (sources.len() + readable.links.len()) as u64;
    mount_memory(stage, Area::Program.allowance(disk_bytes), files)?;
    let (root, top) = (stage.join("root"), stage.join("top"));
    let inside = |path: &Path| root.join(path.strip_prefix("/").unwrap_or(path));
    for folder in [&root, &top, &inside(TOP.as_ref()), &inside("/proc".as_ref())] {
        fs::create_dir(folder)?;
    }
    let mut scratch = Scratch::lay_out(&top, disk_bytes)?;
    (scratch.path, scratch.mounted) = (TOP.into(), true);

    mount::mount_bind(&root, &root)?;
    let device_links = DEVICE_LINKS.iter().map(|(link, target)| (Path::new(link), Path::new(target)));
    for (link, target) in readable.links.iter().map(|(link, target)| (&**link, &**target)).chain(device_links)
    {
        with_parents(&inside(link), |link| symlink(target, link))?;
    }
    for (path, source) in &sources {
        bind(source, &inside(path))?;
    }
    mount::mount_bind(&top, inside(TOP.as_ref()))?;
    mount::mount(
        "proc",
        inside("/proc".as_ref()),
        "proc",
        no_devices_or_setuid() | MountFlags::NOEXEC,
        c"subset=pid",
    )?;

    process::chdir(&root)?;
    process::pivot_root(".", ".")?;
    mount::unmount(".", UnmountFlags::DETACH)?;
    process::chdir("/")?;
    set_read_only("/", true, libc::AT_RECURSIVE)?;
    let work = scratch.path.join(scratch::WORK);
    mount_memory(&work, disk_bytes, MAX_FILES + 1)?;
    scratch.work = Folder::open(CWD, &work)?;
    Ok(scratch)
}

fn no_devices_or_setuid() -> MountFlags {
    MountFlags::NOSUID | MountFlags::NODEV
}

fn mount_memory(at: &Path, bytes: u64, files: u64) -> io::Result<()> {
    let options = format!("size={},nr_inodes={files},mode=700", bytes.saturating_add(SLACK_BYTES));
    Ok(mount::mount("tmpfs", at, "tmpfs", no_devices_or_setuid(), CString::new(options)?.as_c_str())?)
}

fn bind(source: &OwnedFd, at: &Path) -> io::Result<()> {
    if FileType::from_raw_mode(rustix::fs::fstat(source)?.st_mode) == FileType::Directory {
        fs::create_dir_all(at)?;
    } else {
        with_parents(at, |at| File::create(at).map(drop))?;
    }
    Ok(mount::mount_bind_recursive(format!("/proc/self/fd/{}", source.as_raw_fd()), at)?)
}

fn with_parents(path: &Path, make: impl Fn(&Path) -> io::Result<()>) -> io::Result<()> {
    make(path).or_else(|_| fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| make(path)))
}

/// Lets commands write to the program's folder, or stops them. The grader's descriptor stays writable.
pub fn allow_building(allowed: bool) -> io::Result<()> {
    set_read_only(TOP, !allowed, 0)
}

fn set_read_only(path: &str, read_only: bool, flags: i32) -> io::Result<()> {
    let (attr_set, attr_clr) =
        if read_only { (libc::MOUNT_ATTR_RDONLY, 0) } else { (0, libc::MOUNT_ATTR_RDONLY) };
    let change = libc::mount_attr { attr_set, attr_clr, propagation: 0, userns_fd: 0 };
    let (path, size) = (CString::new(path)?, size_of_val(&change));
    // SAFETY: both pointers are valid for the call, and `size` is that of `change`.
    checked(unsafe {
        libc::syscall(libc::SYS_mount_setattr, libc::AT_FDCWD, path.as_ptr(), flags, &raw const change, size)
    })
    .map(drop)
}
