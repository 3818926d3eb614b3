//! Finding, measuring and ending the processes below the helper, through `/proc`. Orphans become the helper's
//! own children, so no process can leave its tree.
#![allow(unsafe_code)]

use std::collections::HashMap;
use std::fs;
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::sync::LazyLock;
use std::time::Duration;

pub type Pid = i32;

/// Empty if the process has gone.
fn read(path: &str) -> String {
    let mut bytes = Vec::with_capacity(4096);
    // Through `take`, which does not first ask for the size: these files have none.
    let _ = fs::File::open(path).and_then(|file| file.take(u64::MAX).read_to_end(&mut bytes));
    String::from_utf8_lossy(&bytes).into_owned()
}

fn numbers_in(folder: &str) -> Vec<Pid> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok()).collect()
}

fn helper() -> Pid {
    std::process::id() as Pid
}

pub fn threads(pid: Pid) -> Vec<Pid> {
    numbers_in(&format!("/proc/{pid}/task"))
}

fn children(pid: Pid) -> Vec<Pid> {
    static LISTED: LazyLock<bool> = LazyLock::new(|| fs::metadata("/proc/thread-self/children").is_ok());
    if !*LISTED {
        let is_child = |other: &Pid| Stat::of(*other).is_some_and(|stat| stat.parent == pid);
        return numbers_in("/proc").into_iter().filter(is_child).collect();
    }
    let threads = if pid == helper() { vec![pid] } else { threads(pid) };
    let lists: String =
        threads.iter().map(|thread| read(&format!("/proc/{pid}/task/{thread}/children"))).collect();
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

/// Parents come before their children.
pub fn all() -> Vec<Pid> {
    let (mut found, mut next) = (children(helper()), 0);
    while let Some(&pid) = found.get(next) {
        let new: Vec<Pid> = children(pid).into_iter().filter(|child| !found.contains(child)).collect();
        found.extend(new);
        next += 1;
    }
    found
}

pub struct Stat {
    state: char,
    parent: Pid,
    /// Of the children that it has waited for.
    pub children_cpu: Duration,
    pub threads: usize,
}

impl Stat {
    pub fn of(pid: Pid) -> Option<Self> {
        let text = read(&format!("/proc/{pid}/task/{pid}/stat"));
        // Split at the last bracket: a process may put anything in the name that comes before it.
        let fields: Vec<&str> = text.rsplit_once(") ")?.1.splitn(19, ' ').collect();
        let number = |index: usize| fields.get(index)?.parse::<u64>().ok();
        let ticks = number(13)? + number(14)?;
        Some(Self {
            state: fields[0].chars().next()?,
            parent: number(1)? as Pid,
            children_cpu: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
            threads: number(17)? as usize,
        })
    }

    pub fn is_dead(&self) -> bool {
        matches!(self.state, 'Z' | 'X') && self.threads <= 1
    }
}

/// Whether any thread wants a core, or is waiting for a disk.
pub fn is_waiting(pid: Pid) -> bool {
    threads(pid).into_iter().filter_map(Stat::of).any(|stat| matches!(stat.state, 'R' | 'D'))
}

/// Whether a process or thread lies below the helper.
pub fn is_descendant(pid: Pid) -> bool {
    let parent = |pid: &Pid| Stat::of(*pid).map(|stat| stat.parent);
    std::iter::successors(parent(&pid), parent).take(1024).any(|above| above == helper())
}

pub fn process_of(thread: Pid) -> Option<Pid> {
    field(&read(&format!("/proc/{thread}/status")), "\nTgid:").map(|pid| pid as Pid)
}

fn field(text: &str, name: &str) -> Option<u64> {
    text.split_once(name)?.1.split_whitespace().next()?.parse().ok()
}

/// Of all its threads, to the nanosecond.
pub fn cpu(pid: Pid) -> Option<Duration> {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: writes one `timespec`. The clock's number is the one that `clock_getcpuclockid` gives.
    let found = unsafe { libc::clock_gettime(!pid << 3 | 2, &raw mut time) } == 0;
    found.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

/// In bytes.
#[derive(Clone, Copy, Default)]
pub struct Memory {
    pub now: u64,
    pub peak: u64,
}

pub fn memory(pid: Pid) -> Memory {
    let of = |thread: Pid| {
        let status = read(&format!("/proc/{thread}/status"));
        let bytes = |name| field(&status, name).map(|kilobytes| kilobytes << 10);
        let unseen = bytes("\nVmPTE:").unwrap_or(0) + bytes("\nVmSwap:").unwrap_or(0);
        Some(Memory { now: bytes("\nVmRSS:")? + unseen, peak: bytes("\nVmHWM:")? })
    };
    // A process whose first thread has ended shows its memory only through the others.
    of(pid).or_else(|| threads(pid).into_iter().find_map(of)).unwrap_or_default()
}

/// A child's peak memory, or 0 if it may only be the helper's. A new process inherits the helper's peak,
/// which a large output can raise.
pub fn own_peak(bytes: u64) -> u64 {
    const ROUNDING: u64 = 2 << 20;
    if bytes > memory(helper()).peak + ROUNDING { bytes } else { 0 }
}

/// Its memory, with each shared page divided among those who share it. Slow.
pub fn share_of_memory(pid: Pid) -> Option<u64> {
    field(&read(&format!("/proc/{pid}/smaps_rollup")), "\nPss:").map(|kilobytes| kilobytes << 10)
}

/// The space on `device` that is taken by files which are open but have no name.
pub fn deleted_bytes(processes: &[Pid], device: u64) -> u64 {
    let open = processes.iter().flat_map(|pid| fs::read_dir(format!("/proc/{pid}/fd"))).flatten().flatten();
    let files = open.filter_map(|entry| fs::metadata(entry.path()).ok());
    let deleted = files.filter(|file| file.nlink() == 0 && file.dev() == device);
    deleted.map(|file| (file.ino(), file.blocks() * 512)).collect::<HashMap<_, _>>().values().sum()
}

pub fn kill(pid: Pid) {
    if let Some(pid) = rustix::process::Pid::from_raw(pid.max(0)) {
        // It fails only if the process has gone.
        let _ = rustix::process::kill_process(pid, rustix::process::Signal::KILL);
    }
}

pub fn kill_group(leader: Pid) {
    // Group 1 would mean every process.
    if let Some(leader) = rustix::process::Pid::from_raw(leader.max(0)).filter(|leader| !leader.is_init()) {
        // It fails only if the group has gone.
        let _ = rustix::process::kill_process_group(leader, rustix::process::Signal::KILL);
    }
}
