//! The system-call filter. It refuses what Landlock and namespaces leave open, and sends forks and signals to
//! the notifier.
//!
//! `rules` gives each listed call a small BPF program: `socket` always fails with `EPERM`, and `ioctl` passes
//! only if its second argument is a harmless query. `Filter::new` joins these by a binary search on the
//! call's number. A call that is not listed is allowed, unless it is as new as `FIRST_NEW`.
#![allow(unsafe_code)]

use std::collections::BTreeMap;
use std::io;

use libc::*;

use super::checked;

type Code = Vec<sock_filter>;

#[cfg(target_arch = "x86_64")]
mod machine {
    use libc::*;
    pub const ARCHITECTURE: u32 = 0xC000_003E;
    pub const FORKS: &[c_long] = &[SYS_fork, SYS_vfork];
    pub const IGNORED: &[c_long] = &[SYS_chmod, SYS_utime, SYS_utimes, SYS_futimesat];
    pub const REFUSED: &[c_long] = &[SYS_chown, SYS_lchown, SYS_inotify_init, SYS_modify_ldt];
    pub const OPEN: &[c_long] = &[SYS_open];
}

#[cfg(target_arch = "aarch64")]
mod machine {
    use libc::c_long;
    pub const ARCHITECTURE: u32 = 0xC000_00B7;
    pub const FORKS: &[c_long] = &[];
    pub const IGNORED: &[c_long] = &[];
    pub const REFUSED: &[c_long] = &[];
    pub const OPEN: &[c_long] = &[];
}

/// Each takes the process to signal as its first argument.
pub const SIGNALS: [c_long; 5] =
    [SYS_kill, SYS_tkill, SYS_tgkill, SYS_rt_sigqueueinfo, SYS_rt_tgsigqueueinfo];

/// Landlock lets these change any file. They succeed and do nothing, since copying a file calls them.
const IGNORED: &[c_long] = &[SYS_fchmod, SYS_fchmodat, SYS_utimensat];

#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    // The network, and the machine's own sockets.
    SYS_socket, SYS_connect, SYS_bind, SYS_listen, SYS_sendmsg, SYS_sendmmsg,
    // Other processes.
    SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_kcmp, SYS_perf_event_open, SYS_setpriority,
    SYS_ioprio_set, SYS_sched_setparam, SYS_sched_setscheduler, SYS_sched_setattr, SYS_migrate_pages,
    SYS_move_pages,
    // Files, in ways that some Landlock does not see.
    SYS_truncate, SYS_fchown, SYS_fchownat, SYS_name_to_handle_at, SYS_open_by_handle_at, SYS_inotify_init1,
    SYS_fanotify_init, SYS_quotactl,
    // Memory and state that belong to no process.
    SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget, SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_semget, SYS_semop,
    SYS_semtimedop, SYS_semctl, SYS_mq_open, SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl,
    // Namespaces, mounts and other large parts of the kernel.
    SYS_unshare, SYS_setns, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot, SYS_bpf, SYS_userfaultfd,
    SYS_syslog, SYS_seccomp,
];

#[rustfmt::skip]
const UNSUPPORTED: &[c_long] = &[
    SYS_fallocate, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr, SYS_lremovexattr,
    SYS_fremovexattr, SYS_getxattr, SYS_lgetxattr, SYS_listxattr, SYS_llistxattr,
];

/// Calls from here on (io_uring, `clone3`, x32, whatever comes next) seem not to exist, bar
/// `NEW_AND_ALLOWED`.
const FIRST_NEW: c_long = SYS_pidfd_send_signal;
const NEW_AND_ALLOWED: &[c_long] = &[SYS_close_range, SYS_faccessat2, SYS_epoll_pwait2];

const NEW_NAMESPACES: c_int =
    CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP;
const F_SETOWN_EX: c_int = 15;
/// Not `O_ACCMODE`, which has more bits in musl.
const ACCESS: c_int = O_WRONLY | O_RDWR;

/// What the filter does with forks, signals and exits.
#[derive(Clone, Copy)]
pub enum Supervision {
    /// Sends them to the notifier. With `exits`, so that a server's children can be measured before the
    /// server reaps them.
    Notify { exits: bool },
    /// Another supervisor holds the one notifier. `signals` allows them, where something else confines them.
    Absent { signals: bool },
}

pub struct Filter {
    code: Code,
    pub notifies: bool,
}

pub fn is_supported() -> bool {
    let action = SECCOMP_RET_ERRNO;
    // SAFETY: the kernel reads one `u32` through the pointer.
    unsafe { syscall(SYS_seccomp, SECCOMP_GET_ACTION_AVAIL, 0, &raw const action) == 0 }
}

impl Filter {
    pub fn new(supervision: Supervision) -> Self {
        let rules = rules(supervision);
        let usual = |call| if call < FIRST_NEW { allow() } else { fail(ENOSYS) };
        // Each range of call numbers that share a rule, keyed by its first number.
        let mut runs = BTreeMap::from([0, FIRST_NEW].map(|call| (call, usual(call))));
        runs.extend(rules.keys().map(|call| (call + 1, usual(call + 1))));
        runs.extend(rules);
        let mut runs: Vec<(c_long, Code)> = runs.into_iter().collect();
        runs.dedup_by(|(_, next), (_, last)| next.len() == 1 && last.len() == 1 && next[0].k == last[0].k);

        let native = [load(0), search(&runs)].concat();
        let code = [load(4), branch(BPF_JEQ, machine::ARCHITECTURE, native, fail(ENOSYS))].concat();
        Self { code, notifies: matches!(supervision, Supervision::Notify { .. }) }
    }

    /// Restricts this process permanently, and returns the notifier's descriptor if it has one.
    /// Does not allocate.
    pub fn enforce(&self) -> io::Result<Option<c_int>> {
        let program = sock_fprog { len: self.code.len() as u16, filter: self.code.as_ptr().cast_mut() };
        let set = |flags: c_ulong| {
            // SAFETY: `program` describes `self.code`, which the kernel only reads.
            checked(unsafe { syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &raw const program) })
        };
        if !self.notifies {
            return set(0).map(|_| None);
        }
        let notifier = set(SECCOMP_FILTER_FLAG_NEW_LISTENER | SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV)
            .or_else(|_| set(SECCOMP_FILTER_FLAG_NEW_LISTENER))?;
        Ok(Some(notifier as c_int))
    }
}

fn rules(supervision: Supervision) -> BTreeMap<c_long, Code> {
    let ask = || answer(SECCOMP_RET_USER_NOTIF);
    let refuse = || fail(EPERM);
    let (fork, signal, exit) = match supervision {
        Supervision::Notify { exits } => (ask(), ask(), if exits { ask() } else { allow() }),
        Supervision::Absent { signals } => (allow(), if signals { allow() } else { refuse() }, allow()),
    };
    // Landlock asks nothing of an opening that neither reads nor writes, and before Linux 6.2 it lets a file
    // that is opened for reading be emptied.
    let unseen = [ACCESS, ACCESS | O_TRUNC, O_RDONLY | O_TRUNC];
    let open = |flags| if_among(flags, O_TRUNC | ACCESS, &unseen, refuse(), allow());
    let queries = [TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX].map(|request| request as c_int);
    let shared = [MAP_SHARED | MAP_ANONYMOUS];

    let groups: [(&[c_long], Code); 20] = [
        (NEW_AND_ALLOWED, allow()),
        (REFUSED, refuse()),
        (machine::REFUSED, refuse()),
        (IGNORED, fail(0)),
        (machine::IGNORED, fail(0)),
        (UNSUPPORTED, fail(EOPNOTSUPP)),
        (&[SYS_memfd_create], fail(ENOSYS)),
        (&SIGNALS, signal),
        (&[SYS_exit_group], exit),
        (machine::FORKS, fork.clone()),
        (&[SYS_clone], if_among(0, NEW_NAMESPACES, &[0], fork, refuse())),
        (machine::OPEN, open(1)),
        (&[SYS_openat], open(2)),
        // A datagram pair could send to any socket by name.
        (&[SYS_socketpair], {
            let connected = if_among(1, 0xF, &[SOCK_STREAM, SOCK_SEQPACKET], allow(), refuse());
            if_among(0, !0, &[AF_UNIX], connected, refuse())
        }),
        (&[SYS_ioctl], if_among(1, !0, &queries, allow(), fail(ENOTTY))),
        // These have a signal sent to a process of the caller's choice, or hold up others' files.
        (&[SYS_fcntl], if_among(1, !0, &[F_SETOWN, F_SETOWN_EX, F_SETLEASE, F_NOTIFY], refuse(), allow())),
        (&[SYS_mmap], if_among(3, shared[0], &shared, refuse(), allow())),
        (&[SYS_prlimit64], if_among(0, !0, &[0], allow(), refuse())),
        (&[SYS_sched_setaffinity], if_among(0, !0, &[0], allow(), refuse())),
        // It would hide its open files from the helper.
        (&[SYS_prctl], if_among(0, !0, &[PR_SET_DUMPABLE], refuse(), allow())),
    ];
    groups.iter().flat_map(|(calls, code)| calls.iter().map(|call| (*call, code.clone()))).collect()
}

/// A binary search, because the kernel runs the filter for every call's number each time that it is set.
fn search(runs: &[(c_long, Code)]) -> Code {
    if let [(_, only)] = runs {
        return only.clone();
    }
    let (low, high) = runs.split_at(runs.len() / 2);
    branch(BPF_JGE, high[0].0 as u32, search(high), search(low))
}

/// Tests the low half of an argument, which is all that the kernel reads of these.
fn if_among(argument: u32, mask: c_int, values: &[c_int], then: Code, otherwise: Code) -> Code {
    let mut code = load(16 + 8 * argument);
    if mask != !0 {
        code.push(step(BPF_ALU | BPF_AND | BPF_K, mask as u32, 0));
    }
    for (index, value) in values.iter().enumerate() {
        code.push(step(BPF_JMP | BPF_JEQ | BPF_K, *value as u32, values.len() - 1 - index + otherwise.len()));
    }
    [code, otherwise, then].concat()
}

fn branch(test: u32, value: u32, then: Code, otherwise: Code) -> Code {
    [vec![step(BPF_JMP | test | BPF_K, value, otherwise.len())], otherwise, then].concat()
}

fn step(code: u32, k: u32, skip_if_true: usize) -> sock_filter {
    sock_filter { code: code as u16, jt: skip_if_true.try_into().expect("the filter is short"), jf: 0, k }
}

fn load(offset: u32) -> Code {
    vec![step(BPF_LD | BPF_W | BPF_ABS, offset, 0)]
}

fn answer(action: u32) -> Code {
    vec![step(BPF_RET | BPF_K, action, 0)]
}

fn allow() -> Code {
    answer(SECCOMP_RET_ALLOW)
}

fn fail(error: c_int) -> Code {
    answer(SECCOMP_RET_ERRNO | error as u32)
}
