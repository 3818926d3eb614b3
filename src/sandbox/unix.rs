//! What every Unix has: resource limits, and waiting for a child.
#![allow(unsafe_code)]

use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit};

use super::{Bounds, Command, End};

const MAX_OPEN_FILES: u64 = 256;
/// Runtimes reserve far more than they use, above all for threads' stacks.
const RESERVED_BYTES: u64 = 4 << 30;
const RESERVED_STACKS: u64 = 32;

/// The signals that have other numbers elsewhere, with Linux's.
const RENUMBERED: [(i32, i32); 4] =
    [(libc::SIGBUS, 7), (libc::SIGUSR1, 10), (libc::SIGUSR2, 12), (libc::SIGSYS, 31)];

/// The kernel's limits, as a looser backstop. Bounds are enforced by sampling, which can tell which of them
/// was exceeded.
pub fn limits(command: &Command, bounds: &Bounds, file_bytes: u64) -> Vec<(Resource, Rlimit)> {
    let reserved = command.stack_bytes.saturating_mul(RESERVED_STACKS).saturating_add(RESERVED_BYTES);
    let wanted = [
        (Resource::Stack, command.stack_bytes),
        // Too small for a dump, and unlike 0 it also stops Linux from piping one to a crash reporter.
        (Resource::Core, cfg!(target_os = "linux").into()),
        (Resource::Nofile, MAX_OPEN_FILES),
        (Resource::Fsize, file_bytes.saturating_add(4096)),
        (Resource::Data, bounds.memory_bytes.saturating_add(reserved)),
        (Resource::Cpu, bounds.cpu.as_secs().saturating_mul(2).saturating_add(5)),
    ];
    let limit = |(resource, value): (Resource, u64)| {
        let most = getrlimit(resource).maximum;
        let current = Some(value.min(most.unwrap_or(u64::MAX)));
        // Programs that recurse deeply raise their own stack limit, and must not fail for it.
        (resource, Rlimit { current, maximum: if resource == Resource::Stack { most } else { current } })
    };
    wanted.map(limit).into()
}

pub enum Reaped {
    /// The figures include the children that it waited for.
    Child {
        pid: i32,
        end: End,
        cpu: Duration,
        peak_bytes: u64,
    },
    NoneYet,
    NoneLeft,
}

/// Collects the child `pid`, or any child if that is -1.
pub fn reap(pid: i32, wait: bool) -> Reaped {
    #[cfg(target_os = "linux")]
    const EVERY_KIND: i32 = libc::__WALL;
    #[cfg(not(target_os = "linux"))]
    const EVERY_KIND: i32 = 0;
    // SAFETY: it is plain numbers.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed::<libc::rusage>() });
    let flags = EVERY_KIND | if wait { 0 } else { libc::WNOHANG };
    // SAFETY: both pointers are valid for the call.
    let pid = match unsafe { libc::wait4(pid, &raw mut status, flags, &raw mut usage) } {
        -1 if std::io::Error::last_os_error().kind() == std::io::ErrorKind::Interrupted => {
            return reap(pid, wait);
        }
        -1 => return Reaped::NoneLeft,
        0 => return Reaped::NoneYet,
        pid => pid,
    };
    let end = if libc::WIFEXITED(status) {
        End::Exited(libc::WEXITSTATUS(status))
    } else {
        let signal = libc::WTERMSIG(status);
        End::Signalled(
            RENUMBERED.iter().find(|(here, _)| *here == signal).map_or(signal, |(_, linux)| *linux),
        )
    };
    let time = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    let (cpu, peak_bytes) = (time(usage.ru_utime) + time(usage.ru_stime), usage.ru_maxrss as u64 * unit);
    Reaped::Child { pid, end, cpu, peak_bytes }
}
