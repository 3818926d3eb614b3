//! A command's first process and all its descendants: what they may start and signal, and how they end.
//!
//! Each fork waits for `handle_notification`, which counts it. Listing the processes is slow, so the count
//! is that of the last sample plus the forks allowed since. Only when that estimate passes the limit is a new
//! sample taken, to see whether some have ended.

use std::time::Duration;

use super::meter::Meter;
use super::notifier::{Request, SyscallNotifier};
use super::procfs::{self, Pid, Stat};
use super::spawn::Spawned;
use crate::sandbox::unix::{self, Reaped};
use crate::sandbox::{Bounds, End, Limit, MAX_PROCESSES};

const MAX_THREADS: usize = 512;
/// In one run, one after another.
const MAX_FORKS: usize = 2000;
const ANY_CHILD: Pid = -1;

/// Dropping it ends every process below the helper.
pub struct ProcessTree {
    pub first: Spawned,
    serves: bool,
    /// How the first process ended.
    pub ended: Option<End>,
    pub meter: Meter,
    /// At the last sample.
    pub processes: Vec<Pid>,
    /// False while it is known to be one process, which spares searching for others.
    may_have_forked: bool,
    /// Processes and threads that were allowed to start since the last sample.
    admitted: (usize, usize),
    forks: usize,
}

impl ProcessTree {
    pub fn new(first: Spawned, serves: bool) -> Self {
        Self {
            processes: vec![first.pid],
            may_have_forked: first.notifier.is_none(),
            first,
            serves,
            ended: None,
            meter: Meter::default(),
            admitted: (0, 1),
            forks: 0,
        }
    }

    /// Starts counting for a server's next request.
    pub fn restart(&mut self) {
        self.meter.restart(self.first.pid, &self.processes);
        self.forks = 0;
    }

    pub fn handle_notification(&mut self, bounds: &Bounds) -> Option<Limit> {
        let notification = self.first.notifier.as_ref().and_then(SyscallNotifier::next)?;
        let allowed = match notification.request {
            Request::Process | Request::Thread => {
                let forks = usize::from(notification.request == Request::Process);
                self.may_have_forked |= forks > 0;
                self.forks += forks;
                if self.is_over_process_limit(forks, 1) {
                    self.sample(bounds);
                    if self.is_over_process_limit(forks, 1) {
                        return Some(Limit::Processes);
                    }
                }
                self.admitted = (self.admitted.0 + forks, self.admitted.1 + 1);
                true
            }
            // The last chance to measure a process that the server, not the helper, will wait for.
            Request::Exit => {
                self.meter.sample_process(notification.caller);
                true
            }
            Request::Signal(target) => {
                self.meter.sample_process(notification.caller);
                self.may_signal(notification.caller, target)
            }
        };
        self.first.notifier.as_ref()?.answer(&notification, allowed);
        None
    }

    fn may_signal(&self, caller: Pid, target: Pid) -> bool {
        match target {
            // Its own group, which lies inside its own session.
            0 => true,
            -1 | Pid::MIN => false,
            _ => {
                // A case cannot signal its parent when cold, so it cannot when warm.
                let is_server = |thread| procfs::process_of(thread) == Some(self.first.pid);
                procfs::is_descendant(target.abs())
                    && !(self.serves && is_server(target.abs()) && !is_server(caller))
            }
        }
    }

    pub fn is_over_process_limit(&self, more_processes: usize, more_threads: usize) -> bool {
        self.processes.len() + self.admitted.0 + more_processes > MAX_PROCESSES
            || self.meter.threads + self.admitted.1 + more_threads > MAX_THREADS
            || self.forks > MAX_FORKS
    }

    fn find_processes(&mut self) {
        self.admitted = (0, 0);
        if self.may_have_forked {
            self.processes = procfs::all();
        }
    }

    pub fn sample(&mut self, bounds: &Bounds) {
        self.find_processes();
        self.measure(bounds);
    }

    pub fn measure(&mut self, bounds: &Bounds) {
        self.meter.read(&self.processes, bounds.memory_bytes);
    }

    /// Waits for the children that have ended, and says whether any are left.
    pub fn reap(&mut self) -> bool {
        loop {
            match unix::reap(ANY_CHILD, false) {
                Reaped::NoneYet => return true,
                Reaped::NoneLeft => return false,
                child => self.note(child),
            }
        }
    }

    fn note(&mut self, reaped: Reaped) {
        if let Reaped::Child { pid, end, cpu, peak_bytes } = reaped {
            self.meter.add_reaped(pid, cpu, procfs::own_peak(peak_bytes));
            if pid == self.first.pid {
                self.ended.get_or_insert(end);
            }
        }
    }

    pub fn end_all(&mut self) {
        while self.reap() {
            // With no notifier to hold back its forks, it could outrun us, so kill the whole group at once.
            if self.first.notifier.is_none() {
                procfs::kill_group(self.first.pid);
            }
            let processes = procfs::all();
            processes.iter().copied().for_each(procfs::kill);
            self.note(unix::reap(ANY_CHILD, !processes.is_empty()));
        }
        (self.processes, self.admitted) = (Vec::new(), (0, 0));
    }

    pub fn end_all_but_server(&mut self) {
        let server = self.first.pid;
        let is_stray = |pid: &Pid| *pid != server && Stat::of(*pid).is_some_and(|stat| !stat.is_dead());
        let mut was_clear = true;
        for _ in 0..1000 {
            self.find_processes();
            let strays: Vec<Pid> = self.processes.iter().copied().filter(is_stray).collect();
            // A process whose parent is dying can be missed, so after any stray we look twice.
            if strays.is_empty() && was_clear {
                return;
            }
            was_clear = strays.is_empty();
            strays.into_iter().for_each(procfs::kill);
            std::thread::sleep(Duration::from_micros(200));
            self.reap();
            if self.ended.is_some() {
                break;
            }
        }
        self.end_all();
    }
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        self.end_all();
    }
}
