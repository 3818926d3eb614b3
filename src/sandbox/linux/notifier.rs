//! The seccomp notifier: the kernel pauses a command's forks and signals until the helper allows them.
//!
//! It is needed because `RLIMIT_NPROC` does not bind root, and Landlock confines signals only from Linux
//! 6.12.
//! Also, no fork is allowed while the helper is ending a command, so a fork bomb cannot outrun it.
#![allow(unsafe_code)]

use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};

use super::procfs::Pid;
use super::seccomp::SIGNALS;

pub struct SyscallNotifier(pub OwnedFd);

pub struct Notification {
    id: u64,
    /// The thread that asks.
    pub caller: Pid,
    pub request: Request,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Request {
    Process,
    Thread,
    /// To this process or thread, or to a group if it is negative.
    Signal(Pid),
    Exit,
}

impl SyscallNotifier {
    /// Call only when the descriptor is readable. `None` if the caller has gone since.
    pub fn next(&self) -> Option<Notification> {
        // SAFETY: it is plain numbers, and the kernel wants it zeroed.
        let mut call: libc::seccomp_notif = unsafe { std::mem::zeroed() };
        // SAFETY: this request writes one `seccomp_notif`.
        if unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut call) } != 0 {
            return None;
        }
        let first = call.data.args[0] as i32;
        let request = match i64::from(call.data.nr) {
            libc::SYS_exit_group => Request::Exit,
            libc::SYS_clone if first & libc::CLONE_THREAD != 0 => Request::Thread,
            number if SIGNALS.contains(&number) => Request::Signal(first),
            _ => Request::Process,
        };
        Some(Notification { id: call.id, caller: call.pid as Pid, request })
    }

    /// The decision rests on registers alone, which the caller cannot change while it waits.
    pub fn answer(&self, notification: &Notification, allowed: bool) {
        let (error, flags) =
            if allowed { (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32) } else { (-libc::EPERM, 0) };
        let mut answer = libc::seccomp_notif_resp { id: notification.id, val: 0, error, flags };
        // SAFETY: this request reads one `seccomp_notif_resp`. It fails only if the caller has gone.
        unsafe { libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw mut answer) };
    }
}

impl AsFd for SyscallNotifier {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
