//! The CPU time and memory that one run or request has used, over all of its processes.
//!
//! A server lives through many requests, so a request is charged only the difference. If a JVM has used 900
//! ms and holds 60 MB before a request, and 930 ms and 64 MB after it, the request used 30 ms and 4 MB.

use std::collections::HashMap;
use std::time::Duration;

use super::procfs::{self, Memory, Pid, Stat};

#[derive(Default)]
pub struct Meter {
    pub cpu: Duration,
    pub peak_bytes: u64,
    /// At the last sample.
    pub threads: usize,
    /// Of the processes that the helper has waited for, and all that they waited for.
    reaped: Duration,
    /// As the kernel counts it, at the last sample and at the start of the request.
    total: Duration,
    total_before: Duration,
    /// Each process's time at the start and when last seen. The kernel forgets a child that nobody waits for.
    seen: HashMap<Pid, (Duration, Duration)>,
    server: Option<Server>,
}

struct Server {
    pid: Pid,
    before: Memory,
    latest: Memory,
}

impl Meter {
    /// Starts again from the last sample, for a request to `server`. What the server did since then counts.
    pub fn restart(&mut self, server: Pid, alive: &[Pid]) {
        let before = self.server.as_ref().map_or_else(|| procfs::memory(server), |server| server.latest);
        self.server = Some(Server { pid: server, before, latest: before });
        (self.cpu, self.peak_bytes, self.total_before) = (Duration::ZERO, 0, self.total);
        self.seen.retain(|pid, _| alive.contains(pid));
        self.seen.values_mut().for_each(|(first, last)| *first = *last);
    }

    pub fn server_bytes(&self) -> u64 {
        self.server.as_ref().map_or(0, |server| server.latest.now)
    }

    pub fn add_reaped(&mut self, pid: Pid, cpu: Duration, peak_bytes: u64) {
        self.reaped += cpu;
        let own = match &self.server {
            Some(server) if server.pid == pid => server.growth(Memory { now: 0, peak: peak_bytes }).peak,
            _ => peak_bytes,
        };
        self.peak_bytes = self.peak_bytes.max(own);
    }

    /// Reads one process, and returns its CPU time and the memory that it holds for this run.
    pub fn sample_process(&mut self, pid: Pid) -> (Duration, u64) {
        let Some(cpu) = procfs::cpu(pid) else { return (Duration::ZERO, 0) };
        self.seen.entry(pid).or_default().1 = cpu;
        let mut memory = procfs::memory(pid);
        if let Some(server) = self.server.as_mut().filter(|server| server.pid == pid) {
            server.latest = memory;
            memory = server.growth(memory);
        }
        self.peak_bytes = self.peak_bytes.max(memory.peak).max(memory.now);
        (cpu, memory.now)
    }

    /// Parents must come first: then a child that is waited for meanwhile is missed once, not counted twice.
    pub fn read(&mut self, processes: &[Pid], memory_limit: u64) {
        (self.total, self.threads) = (self.reaped, 0);
        let mut held = Vec::new();
        for &pid in processes {
            let Some(stat) = Stat::of(pid) else { continue };
            let (cpu, bytes) = self.sample_process(pid);
            self.total += cpu + stat.children_cpu;
            self.threads += stat.threads;
            held.push((pid, bytes));
        }
        let mut together: u64 = held.iter().map(|(_, bytes)| bytes).sum();
        if together > memory_limit && held.len() > 1 {
            // Forked processes share most of their pages.
            let share =
                |&(pid, bytes): &(Pid, u64)| procfs::share_of_memory(pid).map_or(bytes, |own| own.min(bytes));
            together = held.iter().map(share).sum();
        }
        self.peak_bytes = self.peak_bytes.max(together);
        let seen = self.seen.values().map(|(first, last)| last.saturating_sub(*first)).sum();
        self.cpu = self.cpu.max(seen).max(self.total.saturating_sub(self.total_before));
    }
}

impl Server {
    fn growth(&self, memory: Memory) -> Memory {
        // A peak that has not risen belongs to an earlier request.
        let peak = if memory.peak > self.before.peak { memory.peak } else { memory.now };
        Memory { now: memory.now.saturating_sub(self.before.now), peak: peak.saturating_sub(self.before.now) }
    }
}
