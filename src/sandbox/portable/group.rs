//! A command's processes as a Unix process group, measured by `ps`, which every Unix has.
#![allow(unsafe_code)]

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use rustix::process::{self, Pid, Signal, WaitId, WaitIdOptions};

use super::Usage;
use crate::sandbox::unix::{self, Reaped};
use crate::sandbox::{Bounds, Command, End, HELPER_NAME, Limit};

/// Most cases end before the first sample, and never pay for a `ps`.
pub const PERIOD: Duration = Duration::from_millis(100);

/// A process that waits for the grader to die, then ends the running group and removes the folders.
/// It is needed because Ctrl-C does not reach a command in a process group of its own.
pub struct Watchdog(Child);

pub fn become_helper_if_asked() {
    let mut arguments = std::env::args_os();
    if arguments.next().is_none_or(|name| name != HELPER_NAME) {
        return;
    }
    let group = io::stdin().lines().map_while(Result::ok).last().and_then(|line| line.parse().ok());
    if let Some(group) = group.filter(|group| *group > 1).and_then(Pid::from_raw) {
        // It fails only if the group has gone.
        let _ = process::kill_process_group(group, Signal::KILL);
    }
    let removed = arguments.next().is_some_and(|top| std::fs::remove_dir_all(top).is_ok());
    std::process::exit((!removed).into())
}

impl Watchdog {
    pub fn start(top: &Path) -> io::Result<Self> {
        let mut watchdog = std::process::Command::new(std::env::current_exe()?);
        watchdog.arg0(HELPER_NAME).arg(top).process_group(0);
        watchdog.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().map(Self)
    }

    /// 0 for none.
    fn send(&mut self, group: i32) {
        // Grading goes on without a watchdog.
        let _ = self.0.stdin.as_mut().map(|pipe| pipe.write_all(format!("{group}\n").as_bytes()));
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        // Waiting closes its input first, which tells it to clean up.
        let _ = self.0.wait();
    }
}

pub struct ProcessTree {
    first: Pid,
    ended: Receiver<()>,
    /// Descendants that had left the group at the last sample.
    strays: Vec<Pid>,
}

impl ProcessTree {
    pub fn start(
        mut process: std::process::Command,
        command: &Command,
        bounds: &Bounds,
        file_bytes: u64,
        watchdog: &mut Watchdog,
    ) -> io::Result<Self> {
        let limits = unix::limits(command, bounds, file_bytes);
        let prepare = move || {
            process::setsid()?;
            for (resource, limit) in &limits {
                // macOS refuses some of them.
                let _ = process::setrlimit(*resource, *limit);
            }
            Ok(())
        };
        // SAFETY: `prepare` makes system calls only; it neither allocates nor locks.
        let first = Pid::from_child(&unsafe { process.pre_exec(prepare) }.spawn()?);
        watchdog.send(first.as_raw_pid());
        let (sender, ended) = mpsc::channel();
        std::thread::spawn(move || {
            // It is left as a zombie, so that its number still names the group when we end that.
            let wait = || process::waitid(WaitId::Pid(first), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT);
            let _ = rustix::io::retry_on_intr(wait);
            drop(sender);
        });
        Ok(Self { first, ended, strays: Vec::new() })
    }

    pub fn ends_within(&mut self, time: Duration) -> bool {
        self.ended.recv_timeout(time) != Err(RecvTimeoutError::Timeout)
    }

    pub fn measure(&mut self, usage: &mut Usage) {
        let columns = ["pid=", "ppid=", "pgid=", "rss=", "time=", "state="];
        let mut ps = std::process::Command::new("/bin/ps");
        ps.arg("-A").args(columns.iter().flat_map(|column| ["-o", column])).env("LC_ALL", "C");
        let Ok(listing) = ps.output() else { return };
        let all: Vec<PsEntry> =
            String::from_utf8_lossy(&listing.stdout).lines().filter_map(PsEntry::read).collect();

        let group = self.first.as_raw_pid();
        let was_stray = |entry: &PsEntry| self.strays.iter().any(|stray| stray.as_raw_pid() == entry.pid);
        let (mut ours, others): (Vec<&PsEntry>, Vec<&PsEntry>) =
            all.iter().partition(|entry| entry.group == group || was_stray(entry));
        let mut next = 0;
        while let Some(parent) = ours.get(next).map(|entry| entry.pid) {
            ours.extend(others.iter().filter(|entry| entry.parent == parent));
            next += 1;
        }
        self.strays = ours
            .iter()
            .filter(|entry| entry.group != group)
            .filter_map(|entry| Pid::from_raw(entry.pid))
            .collect();
        usage.cpu = usage.cpu.max(ours.iter().map(|entry| entry.cpu).sum());
        usage.peak_bytes = usage.peak_bytes.max(ours.iter().map(|entry| entry.bytes).sum());
        usage.processes = ours.len();
        usage.waiting = ours.iter().any(|entry| entry.waiting);
    }

    pub fn finish(self, usage: &mut Usage, watchdog: &mut Watchdog) -> io::Result<End> {
        // These fail only for what has gone already.
        let _ = process::kill_process_group(self.first, Signal::KILL);
        for stray in self.strays {
            let _ = process::kill_process(stray, Signal::KILL);
        }
        let _ = self.ended.recv();
        watchdog.send(0);
        let Reaped::Child { end, cpu, peak_bytes, .. } = unix::reap(self.first.as_raw_pid(), true) else {
            return Err(io::Error::last_os_error());
        };
        (usage.cpu, usage.peak_bytes) = (usage.cpu.max(cpu), usage.peak_bytes.max(peak_bytes));
        Ok(if end == End::Signalled(libc::SIGXCPU) { End::OverLimit(Limit::Cpu) } else { end })
    }
}

#[derive(Debug, PartialEq)]
struct PsEntry {
    pid: i32,
    parent: i32,
    group: i32,
    bytes: u64,
    cpu: Duration,
    waiting: bool,
}

impl PsEntry {
    fn read(line: &str) -> Option<Self> {
        let [pid, parent, group, kilobytes, time, state] = line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        // `00:01:02` on Linux, `1:02.03` on macOS and BSD.
        let seconds =
            time.split(':').try_fold(0.0, |total, part| Some(total * 60.0 + part.parse::<f64>().ok()?))?;
        Some(Self {
            pid: pid.parse().ok()?,
            parent: parent.parse().ok()?,
            group: group.parse().ok()?,
            bytes: kilobytes.parse::<u64>().ok()? << 10,
            cpu: Duration::try_from_secs_f64(seconds).ok()?,
            waiting: state.starts_with(['R', 'D', 'U']),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_entry_is_read_with_minutes_and_fractions() {
        let cpu = Duration::from_millis(62_500);
        let entry = PsEntry { pid: 501, parent: 1, group: 500, bytes: 2 << 20, cpu, waiting: true };
        assert_eq!(PsEntry::read("  501     1   500   2048   1:02.50 Rs+ "), Some(entry));
    }
}
