//! Starting one confined process. It borrows the helper's memory until it runs its program, as `vfork`
//! does, which is several times cheaper than a copy.
#![allow(unsafe_code)]

use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, FromRawFd, OwnedFd};

use rustix::fs::{Mode, OFlags};
use rustix::process::{self, Resource, Rlimit, Signal};

use super::checked;
use super::landlock::{self, Rules};
use super::notifier::SyscallNotifier;
use super::procfs::Pid;
use super::seccomp::Filter;
use crate::sandbox::unix;

const STACK_BYTES: usize = 128 << 10;

pub struct Launch<'a> {
    pub argv: &'a [String],
    /// As `NAME=value`.
    pub env: &'a [String],
    pub folder: &'a std::path::Path,
    /// They become 0, 1, 2 and so on. Each must be numbered above all of those.
    pub descriptors: &'a [BorrowedFd<'a>],
    pub limits: &'a [(Resource, Rlimit)],
    pub confined: bool,
    pub rules: Option<&'a Rules>,
    /// Lets it read `/proc/self/maps` though the rest of `/proc` is denied. Runtimes find their stack there.
    pub allow_memory_map: bool,
    pub filter: Option<&'a Filter>,
}

pub struct Spawned {
    pub pid: Pid,
    pub notifier: Option<SyscallNotifier>,
    /// The Landlock rule for `/proc/self/maps` holds only while that file stays open.
    _map: Option<OwnedFd>,
}

/// What the two processes share.
struct SharedState<'a> {
    launch: &'a Launch<'a>,
    argv: Vec<*const c_char>,
    env: Vec<*const c_char>,
    folder: CString,
    notifier: Option<SyscallNotifier>,
    map: Option<OwnedFd>,
    failure: Option<io::Error>,
}

pub fn spawn(launch: &Launch) -> io::Result<Spawned> {
    let strings =
        |texts: &[String]| texts.iter().map(|text| CString::new(&**text)).collect::<Result<Vec<_>, _>>();
    let pointers =
        |strings: &[CString]| strings.iter().map(|text| text.as_ptr()).chain([std::ptr::null()]).collect();
    let (argv, env) = (strings(launch.argv)?, strings(launch.env)?);
    let folder = CString::new(launch.folder.as_os_str().as_encoded_bytes())?;
    let mut shared = SharedState {
        launch,
        argv: pointers(&argv),
        env: pointers(&env),
        folder,
        notifier: None,
        map: None,
        failure: None,
    };

    let mut stack = Box::<[u128]>::new_uninit_slice(STACK_BYTES / 16);
    // Sharing the descriptor table at first is how the notifier's descriptor reaches the helper.
    let files = if launch.confined { libc::CLONE_FILES } else { 0 };
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | files | libc::SIGCHLD;
    // SAFETY: the helper has one thread and no signal handler, and sleeps until the child has called `execve`
    // or exited, so the child has `stack` and `shared` to itself.
    let pid = checked(unsafe {
        libc::clone(in_child, stack.as_mut_ptr_range().end.cast(), flags, (&raw mut shared).cast())
    })? as Pid;
    match shared.failure {
        None => Ok(Spawned { pid, notifier: shared.notifier, _map: shared.map }),
        Some(failure) => {
            unix::reap(pid, true);
            Err(failure)
        }
    }
}

extern "C" fn in_child(shared: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `SharedState`, and does not run meanwhile.
    let shared = unsafe { &mut *shared.cast::<SharedState>() };
    shared.failure = become_program(shared).err();
    127
}

/// Returns only on failure.
fn become_program(shared: &mut SharedState) -> io::Result<()> {
    let launch = shared.launch;
    process::setsid()?;
    process::chdir(&shared.folder)?;
    if launch.confined {
        confine(shared)?;
    }
    process::set_parent_process_death_signal(Some(Signal::KILL))?;
    for (number, descriptor) in launch.descriptors.iter().enumerate() {
        // SAFETY: the table is now this process's own, and nothing in it is used after this.
        checked(unsafe { libc::dup2(descriptor.as_raw_fd(), number as c_int) })?;
    }
    for (resource, limit) in launch.limits {
        process::setrlimit(*resource, *limit)?;
    }
    let mut nothing = MaybeUninit::uninit();
    // SAFETY: the set is filled before it is read, and both lists are C strings that end with a null.
    checked(unsafe {
        libc::sigemptyset(nothing.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, nothing.as_ptr(), std::ptr::null_mut());
        libc::execve(shared.argv[0], shared.argv.as_ptr(), shared.env.as_ptr())
    })
    .map(drop)
}

fn confine(shared: &mut SharedState) -> io::Result<()> {
    use rustix::thread::{CapabilitySet, CapabilitySets};
    let launch = shared.launch;
    rustix::thread::set_no_new_privs(true)?;
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(
        None,
        CapabilitySets { effective: none, permitted: none, inheritable: none },
    )?;
    if let Some(rules) = launch.rules {
        if launch.allow_memory_map {
            let map = rustix::fs::open(c"/proc/self/maps", OFlags::PATH | OFlags::CLOEXEC, Mode::empty())?;
            rules.allow_opened(map.as_fd(), landlock::READ_FILE)?;
            shared.map = Some(map);
        }
        rules.enforce()?;
    }
    if let Some(notifier) = launch.filter.map(Filter::enforce).transpose()?.flatten() {
        // SAFETY: the kernel has just opened it, in the table that the helper keeps.
        shared.notifier = Some(SyscallNotifier(unsafe { OwnedFd::from_raw_fd(notifier) }));
    }
    // SAFETY: closes nothing; it gives this process a copy of the table. Containers often refuse `unshare`.
    checked(unsafe { libc::syscall(libc::SYS_close_range, u32::MAX, u32::MAX, libc::CLOSE_RANGE_UNSHARE) })
        .map(drop)
}
